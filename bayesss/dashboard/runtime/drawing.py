"""Reading the controls without drawing them, so that a slider's move reaches the charts first."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

import streamlit as st

_drawing = ContextVar("drawing", default=True)


def drawing() -> bool:
    return _drawing.get()


@contextmanager
def undrawn() -> Iterator[None]:
    """Within this, the controls of `widgets` return their values and draw nothing."""
    token = _drawing.set(False)
    try:
        yield
    finally:
        _drawing.reset(token)


def show_html(html: str) -> None:
    if drawing():
        st.html(html)


def group(key: str) -> AbstractContextManager[object]:
    """Controls that belong together."""
    return st.container(key=key, gap="xxsmall") if drawing() else nullcontext()
