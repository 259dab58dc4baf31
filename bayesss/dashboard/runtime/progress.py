"""A progress bar that appears only when the work turns out to be slow."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

_PATIENCE = 0.3
_REFRESH = 0.15


@contextmanager
def progress_bar(text: str) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with the share done. Each call lets a newer run take over."""
    place = st.empty()
    due = time.monotonic() + _PATIENCE

    def report(share: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            place.progress(min(share, 1.0), f"{text}: {share:.0%}")
            due = time.monotonic() + _REFRESH

    yield report
    place.empty()
