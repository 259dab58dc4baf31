"""Plain text and charts among Streamlit's own widgets."""

from typing import Literal

import streamlit as st

from bayesss.dashboard.render.views import draw_exhibit
from bayesss.dashboard.runtime.component import mount
from bayesss.present.common.chart import Chart
from bayesss.present.common.html import macros


def show_chart(chart: Chart, *, key: str) -> None:
    mount("drawn", draw_exhibit(key, chart), key=key)


def show_answer(headline: str, sentence: str, *details: str) -> None:
    st.html(str(macros.answer(headline, sentence, details)))


def show_details(text: str) -> None:
    st.html(str(macros.details(text)))


def show_problem(message: str, kind: Literal["error", "warning", "note"] = "error") -> None:
    """Like `st.error`, for a message that may quote the user and so must not be Markdown."""
    st.html(str(macros.note(message, kind)))
