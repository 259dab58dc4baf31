"""What one result would say, and how its interval is found."""

from bayesss.dashboard.shell import show_screen

show_screen("intervals")
