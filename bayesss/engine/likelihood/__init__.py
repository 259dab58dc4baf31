"""The chance of a result given the prevalence: the test, pools, clusters, a finite population."""
