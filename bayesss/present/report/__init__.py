"""What a meeting takes away."""
