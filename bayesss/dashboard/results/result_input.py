"""The two counts of a finished survey."""

import streamlit as st

from bayesss.dashboard.widgets import show_problem
from bayesss.inputs.design import Design
from bayesss.inputs.ranges import MAX_SIZE
from bayesss.inputs.survey import Survey
from bayesss.present.common.sizes import unit

_TESTED, _POSITIVE = "result.tested", "result.positive"


def result_input(design: Design) -> Survey | None:
    """The survey, once both counts are typed and fit together."""
    with st.container(horizontal=True, vertical_alignment="bottom", key="counts"):
        n = _count_box(f"{unit(design).title()}s tested", _TESTED, least=1)
        x = _count_box("Positive", _POSITIVE, least=0)
        if n is None and x is None:
            st.button("Example", on_click=_fill, args=(200, 26))
    if n is None or x is None:
        return None
    if x > n:
        show_problem(f"Positive ({x:,}) must not be above tested ({n:,}).")
        return None
    return Survey(n, x)


def clear_result() -> None:
    """Empty both boxes. Call it from a callback."""
    _fill(None, None)


def _fill(n: int | None, x: int | None) -> None:
    st.session_state.update({_TESTED: n, _POSITIVE: x})


def _count_box(label: str, key: str, least: int) -> int | None:
    return st.number_input(label, least, MAX_SIZE, None, 1, key=key, persist_state="session")
