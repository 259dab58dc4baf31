"""The inverse of a question: the finest resolution that a given sample allows."""

from bayesss.questions.protocol import Question
from bayesss.study.study import Study

_STRIDE = 1.4
TOLERANCE = 0.0005


def surplus(study: Study, question: Question, n: int | None) -> float:
    """By how much the goal is met at `n`, or in the limit. Negative where it is missed."""
    return question.surplus(
        question.limit(study) if n is None else float(question.values(study, n))
    )


def search_resolution(study: Study, question: Question, n: int | None, start: float) -> float:
    """The finest that meets the goal, within `TOLERANCE`, stepping outwards from `start`."""
    from scipy.optimize import bisect, brentq  # Slow to import, and needed only here.

    low, high = question.resolutions.low, question.resolutions.high
    tried: dict[float, float] = {}

    def margin(resolution: float) -> float:
        if resolution not in tried:
            # Never 0, where the search would stop: a sawtooth can rest on its goal.
            tried[resolution] = surplus(study, question.at_resolution(resolution), n) or 1e-12
        return tried[resolution]

    short = enough = min(max(start, low), high)
    while margin(enough) < 0 and enough < high:
        short, enough = enough, min(_STRIDE * enough, high)
    while margin(short) > 0 and short > low:
        short, enough = max(short / _STRIDE, low), short
    if margin(short) < 0 < margin(enough):
        (bisect if question.sawtooth else brentq)(margin, short, enough, rtol=TOLERANCE)
    return min((resolution for resolution, met in tried.items() if met > 0), default=high)
