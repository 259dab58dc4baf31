"""The sidebar: every part of the plan but costs and the threshold decision."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from bayesss.dashboard.controls.belief_editor import ANY, PRIOR, edit_belief
from bayesss.dashboard.controls.design_editor import edit_design, edit_evidence, edit_forecast
from bayesss.dashboard.controls.scales import COVERAGE, LENGTH, Scale, percentage
from bayesss.dashboard.runtime.drawing import group
from bayesss.dashboard.widgets import choice, show_details, show_problem, slider, unfolded
from bayesss.inputs import ranges
from bayesss.inputs.beliefs import Belief
from bayesss.inputs.loss import Loss
from bayesss.inputs.ranges import InputError
from bayesss.inputs.target import Target
from bayesss.planning.plan import Plan
from bayesss.present.common.loss import KIND_NAMES, describe_ratio
from bayesss.present.plan.answer import CRITERION_NAMES

_RATIO = Scale(ranges.RATIO, unit="×")
_ASSURANCE = percentage(ranges.ASSURANCE)


def edit_plan(plan: Plan) -> tuple[Plan, list[str]]:
    """The plan that the sidebar states, and its problems. Parts with one stay as they were."""
    parts: dict[str, Any] = {}
    places: dict[str, AbstractContextManager[object]] = {}
    problems: list[str] = []

    def refuse(error: InputError) -> None:
        problems.append(str(error))
        show_problem(str(error))

    def edit(part: str, editor: Callable[[Any], Any], given: Any) -> None:
        places[part] = group(part)
        with places[part]:
            try:
                parts[part] = editor(given)
            except InputError as error:
                refuse(error)

    edit("prior", _edit_prior, plan.prior)
    edit("target", _edit_target, plan.target)
    edit("loss", _edit_loss, plan.loss)
    edit("sensitivity", _edit_sensitivity, plan.sensitivity)
    edit("specificity", _edit_specificity, plan.specificity)
    if fold := unfolded("Clusters, pools, dropout", key="fold-design"):
        with fold:
            edit("design", edit_design, plan.design)
    else:
        design = plan.design
        _list_used(
            clusters=design.cluster_size > 1,
            pools=design.pool_size > 1,
            dropout=design.dropout,
            small_population=design.population,
        )
    if fold := unfolded("Last round", key="fold-round"):
        with fold:
            edit("expect", edit_forecast, plan)
            edit("earlier", edit_evidence, plan)
    else:
        _list_used(a_forecast=plan.expect is not None, earlier_evidence=plan.earlier)

    changes = {name: part for name, part in parts.items() if _differ(part, getattr(plan, name))}
    try:
        return (replace(plan, **changes) if changes else plan), problems
    except InputError as error:  # Each part is sound, but they do not go together.
        with places[error.field if error.field in changes else next(reversed(changes))]:
            refuse(error)
        return plan, problems


def _differ(one: object, other: object) -> bool:
    """A stated Beta can equal the neutral prior, but does not follow the pool size."""
    return one != other or type(one) is not type(other)


def _list_used(**features: object) -> None:
    """Under a closed fold, so that nothing hidden shapes the answer unnoticed."""
    if used := [name.replace("_", " ") for name, value in features.items() if value]:
        show_details(f"In use: {', '.join(used)}")


def _edit_prior(prior: Belief) -> Belief:
    return edit_belief(
        "Prevalence",
        "before the survey (prior)",
        prior,
        PRIOR,
        key="plan.prior",
        help="What is known of the share of positives before any new sample is taken. The "
        "neutral prior finds every share of positive tests equally likely, so it follows the pool "
        "size. Move a slider, or choose another form, to state what you know.",
    )


def _edit_sensitivity(sensitivity: Belief) -> Belief:
    return edit_belief(
        "Sensitivity",
        "of the test (Se)",
        sensitivity,
        ANY,
        key="plan.sensitivity",
        help="The share of true positives that the test finds. As counts: how many it found "
        "positive, out of how many known positives.",
    )


def _edit_specificity(specificity: Belief) -> Belief:
    return edit_belief(
        "Specificity",
        "of the test (Sp)",
        specificity,
        ANY,
        key="plan.specificity",
        help="The share of true negatives that the test clears. As counts: how many it found "
        "negative, out of how many known negatives.",
    )


def _edit_target(target: Target) -> Target:
    criterion = choice(
        "Target, judged by",
        target.criterion,
        CRITERION_NAMES,
        key="plan.target.criterion",
        help="Coverage is the probability that the interval holds the true prevalence. It and "
        "the width depend on the result, which is not known yet. ACC fixes the width and asks "
        "for the coverage on average. ALC fixes the coverage and asks for the width on average. "
        "Assurance asks for both, with a chance that you choose.",
    )
    length = slider("Interval width (d)", target.length, LENGTH, key="plan.target.length")
    coverage = slider(
        "Certainty (coverage)",
        target.coverage,
        COVERAGE,
        key="plan.target.coverage",
    )
    probability = target.probability
    if criterion == "assurance":
        probability = slider(
            "Chance of reaching both",
            probability,
            _ASSURANCE,
            key="plan.target.probability",
            note=lambda chance: "Even with the worst outcome" if chance == 1 else "",
        )
    return Target(criterion, length, coverage, probability)


def _edit_loss(loss: Loss) -> Loss:
    kind = choice(
        "Cost of missing the truth (loss)",
        loss.kind,
        KIND_NAMES,
        key="plan.loss.kind",
        help="The interval is placed where a miss costs least. Constant loss with a ratio of 1 "
        "gives the usual shortest (HPD) interval.",
    )
    ratio = slider(
        "Cost ratio (s_o/s_u)", loss.ratio, _RATIO, key="plan.loss.ratio", note=describe_ratio
    )
    return Loss(kind, ratio)
