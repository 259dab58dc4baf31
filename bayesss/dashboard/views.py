"""A view on the page."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bayesss.dashboard.widgets import show_answer, show_chart, show_problem, show_table, tiles
from bayesss.present.common.chart import Chart
from bayesss.present.common.view import View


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
            show_table(**vars(advice))
    return area


def show_exhibits(view: View) -> DeltaGenerator:
    area = tiles() if len(view.exhibits) + len(view.slow_tables) > 1 else st.container()
    with area:
        for key, exhibit in view.exhibits.items():
            if isinstance(exhibit, Chart):
                show_chart(exhibit, key=key)
            else:
                show_table(**vars(exhibit))
        for table in view.slow_tables.values():
            show_table(**vars(table()))
    return area
