"""Finished surveys, one or a whole table, and the round after them."""
