"""One finished survey."""
