"""A view on the page."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bayesss.dashboard.runtime.moves import after_charts
from bayesss.dashboard.widgets import show_answer, show_chart, show_problem, show_table, tiles
from bayesss.present.common.chart import Chart
from bayesss.present.common.html import macros
from bayesss.present.common.view import Table, View


def show_view(view: View, top: DeltaGenerator | None = None) -> DeltaGenerator:
    """Draw all of it, the answer in `top` if controls come between. Returns the exhibits' area."""
    with top or st.container(gap="xsmall"):
        show_answer(view.headline, view.sentence, *view.details)
        for warning in view.warnings:
            show_problem(warning, "warning")
    advice_area = st.container() if view.advice else None
    area = show_exhibits(view)
    for note in view.notes:
        show_problem(note, "note")
    if advice_area and view.advice and (advice := view.advice()):  # Last: it takes longest.
        with advice_area:
            show_table(advice.title, advice.columns, advice.caption)
    return area


def show_exhibits(view: View) -> DeltaGenerator:
    area = tiles() if len(view.exhibits) + len(view.slow_tables) > 1 else st.container()
    with area:
        for key, exhibit in view.exhibits.items():
            if isinstance(exhibit, Chart):
                show_chart(exhibit, key=key)
            else:
                show_table(exhibit.title, exhibit.columns, exhibit.caption)
        for key, table in view.slow_tables.items():
            show_slow_table(table, key=key)
    return area


def show_slow_table(table: Callable[[], Table], *, key: str) -> None:
    """A table that waits, dimmed, for the end of a drag, so as not to hold the charts up."""
    st.html(macros.busy(*after_charts(key, lambda: macros.table(**vars(table())))))
