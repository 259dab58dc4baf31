"""The sum over a survey's outcomes, the criteria, and the search for n."""
