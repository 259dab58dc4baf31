"""The words and the charts of each question."""
