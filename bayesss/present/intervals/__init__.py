"""What one result would say."""
