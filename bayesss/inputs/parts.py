"""The parts of a plan, and the forms that each can take."""

from typing import Any

from bayesss.inputs.belief_forms import in_form
from bayesss.inputs.beliefs import Counts, MostLikely, PlausibleRange
from bayesss.inputs.design import Costs, Design
from bayesss.inputs.distributions import Beta, Neutral, Pert, Uniform
from bayesss.inputs.fields import Declaration, Form, Nested
from bayesss.inputs.loss import Loss
from bayesss.inputs.survey import Survey
from bayesss.inputs.target import Decision, Target

_BELIEFS = {
    "number": Form("Known exactly", float),
    "most_likely": Form("Most likely value and a bound", MostLikely),
    "plausible_range": Form("Plausible range", PlausibleRange),
    "counts": Form("Counts from a study", Counts),
    "pert": Form("Low, most likely, high (PERT)", Pert),
    "uniform": Form("Anywhere in a range (Uniform)", Uniform),
    "beta": Form("Beta distribution", Beta),
}
_SURVEY = {"survey": Form("The last round's result", Survey)}


def _same_belief(kind: type[Any], belief: Any, plan: Any) -> Any:
    return in_form(belief, kind)


def _last_round(kind: type[Any], present: Any, plan: Any) -> Any:
    """Start from the survey or the belief that the plan holds already."""
    if kind is Survey:
        held = (part for part in (plan.expect, plan.earlier) if isinstance(part, Survey))
        return next(held, Survey(n=100, x=15))
    return in_form(plan.prior if present is None or isinstance(present, Survey) else present, kind)


PARTS: dict[str, Declaration] = {
    "prior": Nested(
        "Prevalence before the survey (prior)",
        {"neutral": Form("Nothing assumed (neutral)", Neutral), **_BELIEFS}
        | {"number": _BELIEFS["number"]._replace(offered=False)},
        start=_same_belief,
        help="What is known of the share of positives before any new sample is taken. The "
        "neutral prior finds every share of positive tests equally likely, so it follows the pool "
        "size. Move a slider, or choose another form, to state what you know.",
    ),
    "sensitivity": Nested(
        "Sensitivity of the test (Se)",
        _BELIEFS,
        start=_same_belief,
        help="The share of true positives that the test finds. As counts: how many it found "
        "positive, out of how many known positives.",
    ),
    "specificity": Nested(
        "Specificity of the test (Sp)",
        _BELIEFS,
        start=_same_belief,
        help="The share of true negatives that the test clears. As counts: how many it found "
        "negative, out of how many known negatives.",
    ),
    "loss": Nested("Loss", {"loss": Form("Loss", Loss)}),
    "target": Nested(
        "Target",
        {"target": Form("Target", Target)},
        caveat=lambda plan: ", for reporting only" if plan.decision else "",
    ),
    "design": Nested("Design", {"design": Form("Design", Design)}),
    "costs": Nested("Costs", {"costs": Form("Costs", Costs)}),
    "decision": Nested(
        "Threshold decision",
        {"threshold": Form("Below or above a threshold", Decision)},
        switch="The survey must decide on which side of a threshold the prevalence lies",
        start=lambda *_: Decision(threshold=0.01, assumed=0),
    ),
    "expect": Nested(
        "Expect results like",
        _SURVEY | _BELIEFS,
        absent="The prior",
        start=_last_round,
        help="A forecast says which results to plan for. The new survey still reaches its "
        "precision on its own data and the prior.",
    ),
    "earlier": Nested(
        "Earlier survey as evidence",
        _SURVEY,
        switch="Count the last round as evidence",
        start=_last_round,
        help="This assumes the same test, and that the prevalence has not moved since.",
    ),
}
