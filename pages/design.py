"""Real surveys: clusters, pools, small populations, dropout and budgets."""

from bayesss.dashboard.shell import show_screen

show_screen("design")
