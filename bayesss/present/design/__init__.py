"""Clusters, pools, populations, dropout and costs."""
