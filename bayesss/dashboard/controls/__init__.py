"""The controls that edit a plan."""
