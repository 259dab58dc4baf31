"""Every value of a plan in words, for the report and for comparing plans."""

from bayesss.inputs.belief_forms import distribution
from bayesss.inputs.beliefs import Belief, Counts, MostLikely, PlausibleRange
from bayesss.inputs.design import Costs, Design
from bayesss.inputs.distributions import Beta, Neutral, Pert
from bayesss.inputs.survey import Survey
from bayesss.planning.plan import Plan
from bayesss.present.common.loss import KIND_NAMES, describe_ratio
from bayesss.present.common.numbers import count, percent
from bayesss.present.plan.answer import unit
from bayesss.present.questions.words import plan_words

NONE = "None"


def assumptions(plan: Plan) -> dict[str, str]:
    """The same rows for every plan."""
    return {
        "Prevalence before the survey (prior)": stated(plan.prior),
        "Sensitivity": stated(plan.sensitivity),
        "Specificity": stated(plan.specificity),
        **plan_words(plan).assumptions(plan),
        "Cost of a miss (loss)": KIND_NAMES[plan.loss.kind],
        "Cost ratio": describe_ratio(plan.loss.ratio),
        **_design(plan.design),
        **_costs(plan.costs),
        "Forecast of the result": NONE if plan.expect is None else stated(plan.expect),
        "Earlier survey as evidence": stated(plan.earlier) if plan.earlier else NONE,
    }


def stated(known: Belief | Survey) -> str:
    """A belief or a survey as it was put.

    >>> stated(MostLikely(0.9, "above", 0.7))
    'Most likely 90%, and 95% sure it is above 70%'
    """
    match known:
        case Survey(n, x, weight):
            discount = "" if weight == 1 else f", at a weight of {percent(weight)}"
            return f"{count(x)} positive of {count(n)} tested{discount}"
        case MostLikely(mode, side, bound, confidence):
            sure = f"{percent(confidence)} sure it is {side} {percent(bound)}"
            return f"Most likely {percent(mode)}, and {sure}"
        case PlausibleRange(low, high, probability):
            return f"{percent(probability)} sure it is {percent(low)} to {percent(high)}"
        case Counts(correct, total):
            return f"{count(correct)} of {count(total)} in a study"
        case Neutral(a, b):
            flat = "the prevalence" if b == 1 else "the share of positive pools"
            return f"Neutral: Beta({a:g}, {b:g}), flat on {flat}"
        case Beta(a, b):
            return f"Beta({a:.10g}, {b:.10g})"
    spread = distribution(known)
    if not spread.width:
        return f"Exactly {percent(spread.low)}"
    ends = f"{percent(spread.low)} to {percent(spread.high)}"
    if isinstance(spread, Pert):
        return f"{ends}, most likely {percent(spread.mode)} (PERT)"
    return f"Anywhere from {ends} (uniform)"


def _design(design: Design) -> dict[str, str]:
    clusters = f"{count(design.cluster_size, unit(design))} each, ICC {design.starting_icc:g}"
    return {
        "Clusters": clusters if design.cluster_size > 1 else NONE,
        "Pools": f"{count(design.pool_size, 'subject')} each" if design.pool_size > 1 else NONE,
        "Population": count(design.population, "subject") if design.population else "Unlimited",
        "Dropout": percent(design.dropout) if design.dropout else NONE,
    }


def _costs(costs: Costs) -> dict[str, str]:
    prices = {"subject": costs.per_subject, "test": costs.per_test, "cluster": costs.per_cluster}
    listed = [f"{price:,.15g} per {item}" for item, price in prices.items() if price]
    return {
        "Unit costs": "; ".join(listed) or NONE,
        "Budget": NONE if costs.budget is None else f"{costs.budget:,.15g}",
    }
