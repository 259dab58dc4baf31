"""What the meeting takes away: a report, and pinned scenarios side by side."""

from bayesss.dashboard.shell import show_screen

show_screen("report")
