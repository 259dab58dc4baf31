"""The answer to a plan's question."""
