"""Why the size differs from the classical one, and what would lower it."""

from bayesss.dashboard.shell import show_screen

show_screen("why")
