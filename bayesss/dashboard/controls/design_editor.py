"""Controls for how the samples are taken, and for what the last round found."""

from typing import Any

from bayesss.dashboard.controls import belief_editor
from bayesss.dashboard.controls.design_controls import design_control
from bayesss.dashboard.controls.scales import PROPORTION, SIZE, Scale
from bayesss.dashboard.widgets import choice, show_details, slider, switch
from bayesss.inputs.beliefs import Belief
from bayesss.inputs.design import Design
from bayesss.inputs.survey import Survey
from bayesss.planning.plan import Plan

_FORECASTS = {"prior": "The prior", "survey": "The last round's result", "belief": "Another belief"}
_FIRST_SURVEY = Survey(n=100, x=15)


def edit_design(design: Design) -> Design:
    values: dict[str, Any] = {"icc": design.icc}
    for field in ("cluster_size", "icc", "pool_size", "dropout", "population"):
        if field != "icc" or values["cluster_size"] > 1:
            values[field] = design_control(design, field, "plan.design")
    return Design(**values)


def edit_forecast(plan: Plan) -> Survey | Belief | None:
    expect = plan.expect
    source = choice(
        "Expect results like",
        "prior" if expect is None else "survey" if isinstance(expect, Survey) else "belief",
        _FORECASTS,
        key="plan.expect.source",
        help="A forecast says which results to plan for. The new survey still reaches its "
        "precision on its own data and the prior.",
    )
    if source == "survey":
        start = expect if isinstance(expect, Survey) else plan.earlier
        return _edit_survey(start, "Forecast", "plan.expect")
    if source == "belief":
        belief = plan.prior if expect is None or isinstance(expect, Survey) else expect
        return belief_editor.edit_belief(
            "Forecast",
            "of the prevalence",
            belief,
            belief_editor.ANY,
            key="plan.expect.belief",
            help="Plan with this belief, and report under the prior.",
        )
    return None


def edit_evidence(plan: Plan) -> Survey | None:
    if not switch("Count the last round as evidence", bool(plan.earlier), key="plan.earlier.used"):
        return None
    show_details("This assumes the same test, and that the prevalence has not moved since.")
    forecast = plan.expect if isinstance(plan.expect, Survey) else None
    return _edit_survey(plan.earlier or forecast, "Evidence", "plan.earlier")


def _edit_survey(survey: Survey | None, group: str, key: str) -> Survey:
    survey = survey or _FIRST_SURVEY

    def field(name: str, label: str, scale: Scale) -> Any:
        return slider(label, getattr(survey, name), scale, key=f"{key}.{name}", group=group)

    return Survey(
        n=field("n", "Tested then (n)", SIZE),
        x=field("x", "Positive then (x)", SIZE),
        weight=field("weight", "Weight of those results", PROPORTION),
    )
