"""What the test's errors cost."""
