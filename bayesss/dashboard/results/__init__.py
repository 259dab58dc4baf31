"""The controls that take results."""
