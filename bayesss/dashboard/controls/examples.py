"""The neutral start and the worked examples, each one click away."""

import streamlit as st

from bayesss.dashboard.runtime.state import current_plan, load_plan
from bayesss.dashboard.widgets import show_details
from bayesss.planning.examples import EXAMPLES
from bayesss.planning.plan import Plan

_STARTS = {"Neutral start": Plan(), **{example.name: example.plan for example in EXAMPLES}}


def offer_examples() -> None:
    """A row of buttons, on which the one that equals the current plan is lit."""

    def start() -> None:
        if name := st.session_state["examples"]:
            load_plan(_STARTS[name])

    lit = (name for name, plan in _STARTS.items() if plan == current_plan())
    st.session_state["examples"] = next(lit, None)
    st.pills(
        "Worked examples", _STARTS, key="examples", on_change=start, label_visibility="collapsed"
    )


def show_source() -> None:
    """Where the numbers come from, while the plan is an example."""
    for example in EXAMPLES:
        if example.plan == current_plan():
            show_details(f"Source: {example.source} {example.assumed}")
