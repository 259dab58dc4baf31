"""What a survey of the planned size really delivers at each true prevalence."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bayesss.inputs.belief_forms import distribution
from bayesss.planning.plan import Plan
from bayesss.questions.precision import precision

_POINTS = 40


@dataclass(frozen=True)
class Robustness:
    """`coverage` is that of the planned interval, `length` that of the planned coverage."""

    prevalence: NDArray[np.float64]
    coverage: NDArray[np.float64]
    length: NDArray[np.float64]
    plausible: tuple[float, float]


@lru_cache(maxsize=64)
def robustness(plan: Plan, n: int) -> Robustness:
    """Over the prior's central 95% range, and as far again on each side."""
    low, high = distribution(plan.prior).ppf([0.025, 0.975])
    margin = max(high - low, plan.target.length)
    edges = np.linspace(max(low - margin, 0), min(high + margin, 1), _POINTS + 1)
    # Midpoints, since hardly any interval holds a prevalence of exactly 0 or 1.
    prevalence = np.union1d((edges[:-1] + edges[1:]) / 2, [low, high])
    if population := plan.design.population:
        prevalence = np.unique(np.round(prevalence * population)) / population
        low, high = np.round([low * population, high * population]) / population
    coverage = precision(plan.target).real_coverage(plan.study, n, prevalence)
    length = plan.study.performance(n, prevalence, coverage=plan.target.coverage).length
    return Robustness(prevalence, coverage, length, (low, high))
