"""A plan under other tests than its own, and what a test makes of a prevalence."""

from dataclasses import replace
from typing import Literal

from bayesss.inputs.belief_forms import as_if_validated, distribution
from bayesss.inputs.distributions import Pert
from bayesss.inputs.ranges import InputError
from bayesss.inputs.survey import Survey
from bayesss.planning.curves import round_up
from bayesss.planning.plan import Plan
from bayesss.planning.steps import known_exactly, with_known_test

Accuracy = Literal["sensitivity", "specificity"]
Kind = Literal["perfect", "fixed", "uncertain"]

FIXED_VALUES: dict[Accuracy, tuple[float, ...]] = {
    "specificity": (1.0, 0.95, 0.9, 0.8),
    "sensitivity": (1.0, 0.9, 0.7, 0.5),
}
VALIDATED_ON = 500


def typical_survey(plan: Plan, n: int, prevalence: float) -> Survey:
    return Survey(n=n, x=round(n * float(plan.positive_chance(prevalence))))


def kind_of_test(plan: Plan) -> Kind:
    accuracies = distribution(plan.sensitivity), distribution(plan.specificity)
    if any(accuracy.width for accuracy in accuracies):
        return "uncertain"
    return "perfect" if all(accuracy.low == 1 for accuracy in accuracies) else "fixed"


def by_kind(plan: Plan) -> dict[Kind, Plan]:
    """The plan with a perfect test, with errors known exactly, and with doubt about them.

    What the plan does not state is filled in: the errors of an example, and doubt as if each
    imperfect accuracy had been measured on `VALIDATED_ON` samples.
    """
    doubted = plan
    if kind_of_test(plan) == "perfect":
        specificity = Pert(_per_test(plan, 0.9), _per_test(plan, 0.95), 1)
        doubted = replace(plan, sensitivity=Pert(0.8, 0.9, 1), specificity=specificity)
    elif kind_of_test(plan) == "fixed":
        stated = known_exactly(plan.sensitivity), known_exactly(plan.specificity)
        se, sp = (each if each == 1 else as_if_validated(each, VALIDATED_ON) for each in stated)
        doubted = replace(plan, sensitivity=se, specificity=sp)
    fixed = plan if kind_of_test(plan) == "fixed" else with_known_test(doubted)
    return {
        "perfect": replace(plan, sensitivity=1.0, specificity=1.0),
        "fixed": fixed,
        "uncertain": doubted,
    }


def by_fixed_value(plan: Plan, accuracy: Accuracy) -> dict[float, Plan]:
    """The plan at several values of one accuracy, with the other fixed at its mean."""
    known, plans = with_known_test(plan), {}
    for fixed in FIXED_VALUES[accuracy]:
        value = _per_test(plan, fixed) if accuracy == "specificity" else fixed
        try:
            plans[value] = replace(known, **{accuracy: value})  # type: ignore[arg-type]
        except InputError:  # No better than chance, together with the other accuracy.
            continue
    return plans


def _per_test(plan: Plan, specificity: float) -> float:
    """About what each test needs for a result to have it: a herd's false positives add up."""
    return round(1 - (1 - specificity) / round_up(plan.design.sampled, (1, 2, 5)), 10)
