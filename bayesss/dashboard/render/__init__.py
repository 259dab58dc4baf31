"""HTML for the tab, as pure functions of its document."""
