"""One possible result of a survey, with the intervals that it would give."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np

from bayesss.inputs.belief_forms import distribution
from bayesss.inputs.loss import Loss
from bayesss.monitoring.analysis import data_alone
from bayesss.planning.misclassification import typical_survey
from bayesss.planning.plan import Plan
from bayesss.study.posterior import Posterior
from bayesss.study.results import Interval

if TYPE_CHECKING:
    import pandas as pd

Fixed = Literal["coverage", "length"]

_MOST_LISTED = 12
MOST_DOWNLOADED = 1000
_LEVELS = (0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99)


@dataclass(frozen=True)
class Outcome:
    """`x` positives in `n` tests. Its intervals have the target's coverage or its length."""

    plan: Plan
    n: int
    x: int
    fixed: Fixed = "coverage"

    @cached_property
    def posterior(self) -> Posterior:
        return self.plan.study.posterior(n=self.n, x=self.x)

    @cached_property
    def optimal(self) -> Interval:
        return self._interval(self.plan.loss)

    @cached_property
    def hpd(self) -> Interval:
        return self.optimal if self.plan.loss == Loss() else self._interval(Loss())

    @cached_property
    def estimate(self) -> float:
        return float(self.posterior.estimate())

    @cached_property
    def alone(self) -> "Outcome | None":
        """The same result read from the data alone, if there are data and the plan adds to them."""
        neutral = data_alone(self.plan)
        return replace(self, plan=neutral) if neutral and self.n else None

    def others(self, x: Sequence[int]) -> "pd.DataFrame":
        """The table of this survey's results `x`."""
        target = self.plan.target
        return self.plan.study.outcomes(
            n=self.n, length=target.length, coverage=target.coverage, x=x
        )

    def _interval(self, loss: Loss) -> Interval:
        if self.fixed == "length":
            return self.posterior.interval(length=self.plan.target.length, loss=loss)
        return self.posterior.interval(coverage=self.plan.target.coverage, loss=loss)


def positives_at(plan: Plan, n: int, levels: tuple[float, ...]) -> list[int]:
    """The typical number of positives at each of these quantiles of the prior."""
    return [typical_survey(plan, n, p).x for p in distribution(plan.prior).ppf(levels)]


def listed_outcomes(outcome: Outcome) -> list[int]:
    """All results of a small survey. Of a large one, a spread of them and the one at hand."""
    plan, n = outcome.plan, outcome.n
    if n <= _MOST_LISTED:
        return list(range(n + 1))
    return sorted({0, *positives_at(plan, n, _LEVELS), outcome.x})


def downloaded_outcomes(outcome: Outcome) -> list[int]:
    """All results, or of a larger survey an even spread over those that the prior allows."""
    if outcome.n <= MOST_DOWNLOADED:
        return list(range(outcome.n + 1))
    few, many = positives_at(outcome.plan, outcome.n, (0.0001, 0.9999))
    margin = 2 * outcome.n**0.5  # Four standard errors of any count.
    spread = np.linspace(max(few - margin, 0), min(many + margin, outcome.n), MOST_DOWNLOADED)
    return sorted({outcome.x, *spread.round().astype(int).tolist()})
