"""Controls for the design, the costs and the threshold decision."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from bayesss.dashboard.controls.scales import CONFIDENCE, PROPORTION, Scale, percentage
from bayesss.dashboard.runtime.state import forget, keep_plan
from bayesss.dashboard.widgets import show_problem, slider, switch
from bayesss.inputs import ranges
from bayesss.inputs.design import TYPICAL_ICC, Costs, Design
from bayesss.inputs.ranges import InputError
from bayesss.inputs.target import Decision
from bayesss.planning.plan import Plan

# Each field's label, its scale, and the note below it.
_Slider = tuple[str, Scale, Callable[[float], str] | None]

_DESIGN: dict[str, _Slider] = {
    "pool_size": (
        "Subjects per pool",
        Scale(ranges.POOL_SIZE),
        lambda size: "Sensitivity and specificity are now the pool's" if size > 1 else "No pools",
    ),
    "cluster_size": (
        "Tests per cluster",
        Scale(ranges.CLUSTER_SIZE),
        lambda size: "A cluster is a herd, village or school" if size > 1 else "No clusters",
    ),
    "icc": (
        "Likeness within a cluster (ICC)",
        Scale(ranges.ICC),
        lambda icc: (
            "Started at a typical value: enter yours if you know it"
            if icc == TYPICAL_ICC
            else "The correlation of test results: 0 is none, 1 is all alike"
        ),
    ),
    "dropout": ("Samples lost (dropout)", percentage(ranges.DROPOUT), None),
    "population": ("Population size", Scale(ranges.POPULATION), None),
}
_PRICE = Scale(ranges.MONEY, reach=10_000)
_COSTS: dict[str, _Slider] = {
    "per_subject": ("Per subject", _PRICE, lambda _: "Finding and sampling one"),
    "per_test": ("Per test", _PRICE, lambda _: "Of a sample or a pool"),
    "per_cluster": ("Per cluster", _PRICE, lambda _: "Visiting a herd or village"),
    "budget": (
        "Budget",
        Scale(ranges.MONEY, reach=100_000_000),
        lambda budget: "In the same currency" if budget else "0 is no limit",
    ),
}
_DECISION: dict[str, _Slider] = {
    "threshold": ("Threshold", percentage(ranges.THRESHOLD), lambda _: "The limit that matters"),
    "assumed": ("Assumed truth", PROPORTION, lambda _: "0 for freedom from disease"),
    "confidence": ("Confidence", CONFIDENCE, lambda _: "How sure, to conclude"),
    "power": ("Power", percentage(ranges.POWER), lambda _: "Chance of concluding right"),
}
_FIRST_POPULATION = 1000
_FREEDOM = Decision(threshold=0.01, assumed=0)
_ON_PAGE = "plan.page"


def design_control(design: Design, field: str, prefix: str) -> Any:
    """The control for one field of `design`, and the value that it shows."""
    value = design.starting_icc if field == "icc" else getattr(design, field)
    if field == "population":
        if not switch("The population is small", value is not None, key=f"{prefix}.finite"):
            return None
        value = value or _FIRST_POPULATION
    return _slider(_DESIGN[field], value, f"{prefix}.{field}")


def edit_design_fields(plan: Plan, *fields: str) -> None:
    """Repeat some of the sidebar's controls on the page. A change runs the page again."""
    values = {}
    with _row():
        for field in fields:
            with st.container(gap="xsmall"):
                values[field] = design_control(plan.design, field, _ON_PAGE)
    if values.get("cluster_size") == 1 and values["icc"] == plan.design.starting_icc:
        del values["icc"]  # Only shown, and so no part of the plan.
    edited = _apply(lambda: replace(plan, design=replace(plan.design, **values)))
    if edited is None:
        return
    forget(_ON_PAGE)  # From here on these controls follow the plan, and so the sidebar.
    if edited != plan:
        forget("plan.design.")
        st.rerun()


def edit_costs(plan: Plan) -> Plan:
    values: dict[str, Any] = _sliders(_COSTS, plan.costs, "plan.costs")
    values["budget"] = values["budget"] or None
    return _apply(lambda: replace(plan, costs=Costs(**values))) or plan


def edit_decision(plan: Plan) -> Plan:
    label = "The survey must decide on which side of a threshold the prevalence lies"
    used = switch(label, plan.decision is not None, key="plan.decision.used")
    values = _sliders(_DECISION, plan.decision or _FREEDOM, "plan.decision") if used else {}
    return _apply(lambda: replace(plan, decision=Decision(**values) if used else None)) or plan


def _apply(change: Callable[[], Plan]) -> Plan | None:
    """Keep the changed plan, or say why there is none."""
    notice = st.container(key="design-notice")  # Always there, so that charts keep their place.
    try:
        edited = change()
    except InputError as error:
        with notice:
            show_problem(f"Not applied yet. {error}")
        return None
    keep_plan(edited)
    return edited


def _sliders(sliders: dict[str, _Slider], record: object, prefix: str) -> dict[str, float]:
    with _row():
        return {
            field: _slider(each, getattr(record, field) or 0, f"{prefix}.{field}")
            for field, each in sliders.items()
        }


def _slider(described: _Slider, value: float, key: str) -> float:
    label, scale, note = described
    return slider(label, value, scale, key=key, note=note)


def _row() -> Any:
    return st.container(horizontal=True, gap="medium", key="design-controls")
