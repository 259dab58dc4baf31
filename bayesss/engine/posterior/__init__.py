"""Many posteriors at once, and the one solver for their loss-optimal intervals."""
