"""Controls for a survey's size, and for a result to try out."""

import streamlit as st

from bayesss.dashboard.widgets import choice, show_problem, slider
from bayesss.inputs.ranges import SIZE, Range
from bayesss.inputs.scales import Scale
from bayesss.monitoring.outcome import Fixed, Outcome, positives_at
from bayesss.planning.plan import Plan
from bayesss.present.common.numbers import count

_WITHOUT_A_SIZE = 100
_FIXED: dict[Fixed, str] = {
    "coverage": "Coverage (the width follows)",
    "length": "Width (the coverage follows)",
}


def edit_size(label: str, plan: Plan, *, key: str) -> int:
    """A size that the design allows. It follows the plan's until the user sets it."""
    largest, planned = plan.design.largest_size, plan.sample_size().n
    given = _WITHOUT_A_SIZE if planned is None else planned
    asked = slider(
        label,
        min(given, largest),
        Scale(Range(0, largest, whole=True)),
        key=key,
        note=lambda n: f"Using the {largest:,} results that can be had" if n > largest else "",
    )
    return int(min(asked, largest))


def edit_outcome(plan: Plan) -> Outcome:
    with st.container(horizontal=True, key="controls"):
        n = edit_size("Tested (n)", plan, key="outcome.n")
        [typical] = positives_at(plan, n, (0.5,))
        x = int(slider("Positive (x)", typical, Scale(SIZE, reach=n), key="outcome.x"))
        first: Fixed = "coverage"
        fixed = choice("Take from the target", first, _FIXED, key="outcome.fixed")
        if x > n:
            show_problem(
                f"{count(x, 'positive')} cannot come from {count(n, 'test')}. "
                f"Showing {n:,} of {n:,} until you change one of them."
            )
    return Outcome(plan, n, min(x, n), fixed)
