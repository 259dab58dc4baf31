"""Every value of a plan in words, for the report and for comparing plans."""

from collections.abc import Iterable
from typing import Any

from bayesss.inputs.belief_forms import distribution
from bayesss.inputs.beliefs import Belief, Counts, MostLikely, PlausibleRange
from bayesss.inputs.distributions import Beta, Neutral, Pert
from bayesss.inputs.fields import Choice, Declaration, Nested, declared, optional
from bayesss.inputs.parts import PARTS
from bayesss.inputs.survey import Survey
from bayesss.planning.plan import Plan
from bayesss.present.common.numbers import count, percent, width

NOT_USED = "–"


def assumptions(plan: Plan, parts: Iterable[str] = PARTS) -> dict[str, str]:
    """The same rows for every plan: one for each field, or for a whole part whose form varies."""
    rows: dict[str, str] = {}
    for name in parts:
        part, value = PARTS[name], getattr(plan, name)
        if isinstance(part, Nested) and len(part.forms) == 1 and not optional(Plan, name):
            rows |= {
                label: said + part.caveat(plan) if said else NOT_USED
                for label, said in _rows(value).items()
            }
        else:
            rows[part.label] = _in_words(part, value)
    return rows


def _rows(record: Any) -> dict[str, str]:
    """Empty for a field that does not apply."""
    return {
        field.label: _in_words(field, getattr(record, name)) if field.when(record) else ""
        for name, field in declared(type(record)).items()
    }


def _in_words(field: Declaration, value: Any) -> str:
    if value is None:
        return field.absent
    if isinstance(field, Choice):
        return field.options[value]
    if isinstance(field, Nested):
        if isinstance(value, int | Belief | Survey):
            return stated(value)
        return "; ".join(f"{label}: {said}" for label, said in _rows(value).items() if said)
    words = field.words or {"%": percent, "points": width}.get(field.scale.unit)
    return words(value) if words else f"{value:,.15g}{field.scale.unit}"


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
