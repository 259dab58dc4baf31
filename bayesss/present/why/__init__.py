"""Why the size is what it is, and what would help."""
