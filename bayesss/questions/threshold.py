"""Is it below or above a limit? The criterion is the power of the survey's rule."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from bayesss.engine.numerics.arrays import Bools, Ints
from bayesss.engine.sizing.threshold import Power
from bayesss.inputs.ranges import THRESHOLD, Range
from bayesss.inputs.survey import Survey
from bayesss.inputs.target import Decision
from bayesss.questions.resolution import search_resolution
from bayesss.study.posterior import Posterior
from bayesss.study.results import Interval, Numbers, SampleSize, ThresholdSize
from bayesss.study.study import Study


@dataclass(frozen=True)
class Threshold:
    """Its resolution is the distance from the assumed prevalence to the threshold."""

    stated: Decision

    name: ClassVar[str] = "power"
    field: ClassVar[str] = "decision"
    # The outcomes come from the assumed prevalence, and the rule places no interval.
    ignores: ClassVar[tuple[str, ...]] = ("expect", "loss")
    sawtooth: ClassVar[bool] = True
    findings: ClassVar[dict[str, str]] = {
        "above_threshold": "above",
        "confidence": "confidence",
        "conclusion": "conclusion",
        "verdict": "verdict",
        "more_needed": "more_needed",
    }

    @property
    def goal(self) -> float:
        return self.stated.power

    @property
    def resolution(self) -> float:
        return abs(self.stated.threshold - self.stated.assumed)

    @property
    def resolutions(self) -> Range:
        furthest = THRESHOLD.high if self.stated.side == "below" else THRESHOLD.low
        return Range(min(THRESHOLD.low, self.resolution), abs(furthest - self.stated.assumed))

    def at_resolution(self, resolution: float) -> Self:
        step = resolution if self.stated.side == "below" else -resolution
        threshold = min(max(round(self.stated.assumed + step, 15), THRESHOLD.low), THRESHOLD.high)
        return replace(self, stated=replace(self.stated, threshold=threshold))

    def finest_resolution(self, study: Study, n: int | None) -> float:
        return search_resolution(study, self, n, self.resolution)

    def sample_size(self, study: Study) -> ThresholdSize:
        return _sample_size(replace(study, expect=None), self.stated)

    def sizes_by_forecast(self, study: Study, surveys: Sequence[Survey]) -> list[SampleSize]:
        return [self.sample_size(study)] * len(surveys)

    def sizes_by_evidence(self, study: Study, surveys: Sequence[Survey]) -> list[SampleSize]:
        return study.solve(Power(self.stated), earlier=surveys)

    def values(
        self,
        study: Study,
        n: ArrayLike,
        prevalence: ArrayLike | None = None,
        cutoff: int | None = None,
    ) -> NDArray[np.float64]:
        """The chance of the rule's conclusion, at the assumed or at another true `prevalence`.

        A `cutoff` prescribes the rule.
        """
        return np.asarray(study.evaluate(Power(self.stated, cutoff), n, prevalence=prevalence))

    def probability(self, study: Study, posterior: Posterior) -> Numbers:
        """That the prevalence is on the side to be shown."""
        if self.stated.side == "above":
            return posterior.sf(self.stated.threshold)
        # A finite population can lie exactly on the threshold, which is on neither side.
        return posterior.cdf(self.stated.threshold - 1e-6 / (study.design.population or np.inf))

    def limit(self, study: Study) -> float:
        return study.limit_of(Power(self.stated))

    def surplus(self, value: float) -> float:
        return value - self.goal

    def chance_of_success(self, study: Study, n: int) -> float:
        return float(self.values(study, n))

    def judge(
        self, study: Study, n: Ints, x: Ints, posterior: Posterior, interval: Interval
    ) -> dict[str, Numbers]:
        decision = self.stated
        opposite = replace(decision, assumed=float(decision.side == "below"))
        passed, refuted = (study.concludes(each, n=n, x=x) for each in (decision, opposite))
        more = self._more_needed(study, n, x, ~(passed | refuted))
        return {
            "precise": passed | refuted,
            "above": posterior.sf(decision.threshold),
            "probability": self.probability(study, posterior),
            "confidence": 1 - study.error_rate(decision, n=n, cutoff=x),
            "conclusion": np.select([passed, refuted], [decision.side, opposite.side], "undecided"),
            "verdict": np.select([passed, more > 0], ["passed", "too few"], "failed"),
            "more_needed": more,
        }

    def _more_needed(self, study: Study, n: Ints, x: Ints, undecided: Bools) -> Ints:
        """What is left of the planned size, where the planned rule can still be met.

        Never beyond that size: testing on until a survey passes would void its error rate.
        """
        if not undecided.any():
            return np.zeros_like(n)
        size = self.sample_size(study)
        if size.n is None or size.cutoff is None:
            return np.zeros_like(n)
        left = np.maximum(size.n - n, 0)
        in_reach = x <= size.cutoff if size.side == "below" else x + left >= size.cutoff
        return np.where(undecided & in_reach, left, 0)

    def levelling_size(self, study: Study) -> float:
        larger = max(self.stated.threshold, self.stated.assumed)
        return 100 * study.design.effect * larger / self.resolution**2

    def planning_prevalence(self, expected: float) -> float:
        return self.stated.assumed

    def classical_size(self, prevalence: float, sensitivity: float, specificity: float) -> int:
        """The one-sided test of a proportion: q0 at the threshold, against q1 at `prevalence`.

        n = ((z_confidence √(q0 (1 - q0)) + z_power √(q1 (1 - q1))) / (q1 - q0))². Where all
        tests must agree, as for freedom from disease, it is exact: (1 - q0)^n ≤ 1 - confidence.
        """
        decision = self.stated
        test = Study(sensitivity=sensitivity, specificity=specificity)
        q0, q1 = test.positive_chance([decision.threshold, prevalence])
        if q1 in (0, 1):
            return math.ceil(math.log1p(-decision.confidence) / math.log1p(-abs(q1 - q0)))
        noise = special.ndtri(decision.confidence) * math.sqrt(q0 * (1 - q0))
        noise += special.ndtri(decision.power) * math.sqrt(q1 * (1 - q1))
        return math.ceil((noise / (q1 - q0)) ** 2)

    def as_classical(self) -> Self:
        return self


@lru_cache(maxsize=512)
def _sample_size(study: Study, decision: Decision) -> ThresholdSize:
    """Remembered, since every verdict on a result is measured against it."""
    (size,) = study.solve(Power(decision))
    assert isinstance(size, ThresholdSize)
    return size
