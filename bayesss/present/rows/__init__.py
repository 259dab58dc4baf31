"""A table of results."""
