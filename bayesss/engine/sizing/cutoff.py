"""The rule of a threshold decision: which numbers of positives lead to its conclusion."""

import math

import numpy as np

from bayesss.engine.numerics.arrays import quiet
from bayesss.engine.posterior.continuous import ROUNDING
from bayesss.engine.sizing.criteria import Criteria
from bayesss.engine.sizing.experiment import Outcomes
from bayesss.engine.sizing.surveys import Surveys
from bayesss.inputs.target import Decision

_PROBES = 17


def assumed_share(decision: Decision, population: int | None) -> float:
    """The assumed prevalence, or the nearest that a population can have on the same side."""
    if not population:
        return decision.assumed
    count, edge = round(decision.assumed * population), decision.threshold * population
    if decision.side == "below":
        return min(count, max(math.ceil(edge - ROUNDING) - 1, 0)) / population
    return max(count, min(math.floor(edge + ROUNDING) + 1, population)) / population


@quiet
def cutoff(criteria: Criteria, survey: Surveys, decision: Decision) -> int | None:
    """The most positives that conclude "below", or the fewest that conclude "above"."""
    experiment, n = criteria.experiment, survey.n[0]
    sign = 1 if decision.side == "below" else -1

    def concluding(x: np.ndarray) -> np.ndarray:
        outcomes = Outcomes(
            experiment, survey.varied(n=np.full(x.size, n)), x, criteria.effort.accuracy
        )
        return criteria.conviction(outcomes, decision) >= 0

    # Start from likely outcomes: a test that may be worse than chance is not monotone far out.
    centre = np.rint(experiment.forecaster.moments(survey)[0][0] * n)
    offsets = np.ceil(1.5 ** np.arange(42))
    x = np.unique(np.clip(centre + np.concatenate((-offsets, [0], offsets)), 0, n))[::sign]
    yes = concluding(x)
    if not yes.any():
        return None
    at = np.where(yes, np.abs(x - centre), np.inf).argmin()
    while True:
        if yes[at:].all():
            return int(x[-1])
        at += yes[at:].argmin() - 1
        if abs(x[at + 1] - x[at]) == 1:
            return int(x[at])
        x = np.unique(np.rint(np.linspace(x[at], x[at + 1], _PROBES)))[::sign]
        yes, at = np.concatenate(([True], concluding(x[1:]))), np.intp(0)
