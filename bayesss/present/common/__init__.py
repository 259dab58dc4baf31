"""What all screens share: numbers as text, charts, tables and HTML."""
