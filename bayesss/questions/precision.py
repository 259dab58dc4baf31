"""How common is it? An interval of a given length and coverage, by one of three criteria."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bayesss.engine.numerics.arrays import Ints
from bayesss.engine.sizing.precision import PrecisionCriterion, precision_criterion
from bayesss.inputs.loss import Loss
from bayesss.inputs.ranges import LENGTH, Range
from bayesss.inputs.survey import Survey
from bayesss.inputs.target import Criterion, Target
from bayesss.questions.resolution import search_resolution
from bayesss.study.classical import classical_sample_size
from bayesss.study.posterior import Posterior
from bayesss.study.results import Interval, Numbers, SampleSize
from bayesss.study.study import Study


@dataclass(frozen=True)
class Precision:
    """Its resolution is the interval's length."""

    stated: Target

    field: ClassVar[str] = "target"
    ignores: ClassVar[tuple[str, ...]] = ()
    findings: ClassVar[dict[str, str]] = {}

    @property
    def criterion(self) -> PrecisionCriterion:
        return precision_criterion(self.stated)

    @property
    def name(self) -> str:
        return self.stated.criterion

    @property
    def sawtooth(self) -> bool:
        return self.criterion.sawtooth

    @property
    def goal(self) -> float:
        return self.stated.goal

    @property
    def resolution(self) -> float:
        return self.stated.length

    @property
    def resolutions(self) -> Range:
        return LENGTH

    def at_resolution(self, resolution: float) -> Self:
        return replace(self, stated=replace(self.stated, length=resolution))

    def finest_resolution(self, study: Study, n: int | None) -> float:
        if "length" not in self.criterion.fixes:  # The criterion is itself a length.
            return self.limit(study) if n is None else float(self.values(study, n))
        # The others need about the average length.
        return search_resolution(study, self, n, self.judged_by("alc").finest_resolution(study, n))

    def judged_by(self, criterion: Criterion) -> "Precision":
        return Precision(replace(self.stated, criterion=criterion))

    def sample_size(self, study: Study) -> SampleSize:
        return study.solve(self.criterion)[0]

    def sizes_by_forecast(self, study: Study, surveys: Sequence[Survey]) -> list[SampleSize]:
        return study.solve(self.criterion, expect=surveys)

    def sizes_by_evidence(self, study: Study, surveys: Sequence[Survey]) -> list[SampleSize]:
        return study.solve(self.criterion, earlier=surveys)

    def values(self, study: Study, n: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(study.evaluate(self.criterion, n))

    def values_by_ratio(
        self, study: Study, sizes: tuple[int, ...], ratios: tuple[float, ...]
    ) -> NDArray[np.float64]:
        """A row for each cost ratio and a column for each size."""
        # Without what they do not depend on, the curves are reused while that is dragged.
        fixed = {name: getattr(self.stated, name) for name in self.criterion.fixes}
        bare = precision_criterion(Target(self.stated.criterion, **fixed))
        return _values_by_ratio(bare, without_ratio(study), sizes, ratios)

    def limit(self, study: Study) -> float:
        return study.limit_of(self.criterion)

    def surplus(self, value: float) -> float:
        return self.criterion.sign * (value - self.goal)

    def chance_of_success(self, study: Study, n: int) -> float:
        return float(self.judged_by("assurance").values(study, n))

    def judge(
        self, study: Study, n: Ints, x: Ints, posterior: Posterior, interval: Interval
    ) -> dict[str, Numbers]:
        return {"precise": interval.length <= self.stated.length * (1 + 1e-9)}

    def levelling_size(self, study: Study) -> float:
        rate = float(study.predictive(1, 1))
        return min(150 * rate * (1 - rate), 16) / self.stated.length**2

    def planning_prevalence(self, expected: float) -> float:
        return expected

    def classical_size(self, prevalence: float, sensitivity: float, specificity: float) -> int:
        return classical_sample_size(
            prevalence,
            length=self.stated.length,
            coverage=self.stated.coverage,
            sensitivity=sensitivity,
            specificity=specificity,
        )

    def as_classical(self) -> "Precision":
        return self.judged_by("acc")

    def real_coverage(self, study: Study, n: int, prevalences: ArrayLike) -> Numbers:
        """How often the planned interval holds each true prevalence."""
        fixed = self.criterion.fixes[0]
        return study.performance(n, prevalences, **{fixed: getattr(self.stated, fixed)}).coverage


def without_ratio(study: Study) -> Study:
    return replace(study, loss=Loss(study.loss.kind))


@lru_cache(maxsize=512)
def _values_by_ratio(
    criterion: PrecisionCriterion, study: Study, sizes: tuple[int, ...], ratios: tuple[float, ...]
) -> NDArray[np.float64]:
    values = np.asarray(study.evaluate(criterion, np.array(sizes), ratio=np.array(ratios)[:, None]))
    values.flags.writeable = False
    return values
