"""How many to test, and what that buys."""

from bayesss.dashboard.shell import show_screen

show_screen("plan")
