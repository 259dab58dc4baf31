"""How common is it? An interval of a given length and coverage, by one of three criteria."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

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
class Precision(ABC):
    """What the criteria share. `fixes` are the target's fields that a criterion depends on."""

    stated: Target

    name: ClassVar[str]
    fixes: ClassVar[tuple[str, ...]]
    field: ClassVar[str] = "target"
    ignores: ClassVar[tuple[str, ...]] = ()
    sawtooth: ClassVar[bool] = False
    findings: ClassVar[dict[str, str]] = {}

    @abstractmethod
    def criterion(self, study: Study, n: ArrayLike, ratio: ArrayLike | None = None) -> Numbers:
        """Its value at each size, under the study's cost ratio or under `ratio`."""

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
        # Each criterion needs about the average length.
        return search_resolution(study, self, n, self.judged_by("alc").finest_resolution(study, n))

    def judged_by(self, criterion: Criterion) -> "Precision":
        return precision(replace(self.stated, criterion=criterion))

    def sample_size(self, study: Study) -> SampleSize:
        return study.sample_size(**asdict(self.stated))

    def sizes_by_forecast(self, study: Study, surveys: Sequence[Survey]) -> list[SampleSize]:
        return study.sample_sizes(**asdict(self.stated), expect=surveys)

    def sizes_by_evidence(self, study: Study, surveys: Sequence[Survey]) -> list[SampleSize]:
        return study.sample_sizes(**asdict(self.stated), earlier=surveys)

    def values(self, study: Study, n: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(self.criterion(study, n))

    def values_by_ratio(
        self, study: Study, sizes: tuple[int, ...], ratios: tuple[float, ...]
    ) -> NDArray[np.float64]:
        """A row for each cost ratio and a column for each size."""
        # Without what they do not depend on, the curves are reused while that is dragged.
        fixed = {name: getattr(self.stated, name) for name in self.fixes}
        bare = precision(Target(self.stated.criterion, **fixed))
        return _values_by_ratio(bare, without_ratio(study), sizes, ratios)

    def limit(self, study: Study) -> float:
        target = self.stated
        return study.limit(target.criterion, length=target.length, coverage=target.coverage)

    def surplus(self, value: float) -> float:
        return value - self.goal

    def chance_of_success(self, study: Study, n: int) -> float:
        return float(self.judged_by("assurance").values(study, n))

    def judge(self, study: Study, posterior: Posterior, interval: Interval) -> dict[str, Numbers]:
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
        return study.performance(n, prevalences, length=self.stated.length).coverage


class AverageCoverage(Precision):
    name = "acc"
    fixes = ("length",)

    def criterion(self, study: Study, n: ArrayLike, ratio: ArrayLike | None = None) -> Numbers:
        return study.average_coverage(n, length=self.stated.length, ratio=ratio)


class AverageLength(Precision):
    name = "alc"
    fixes = ("coverage",)

    def criterion(self, study: Study, n: ArrayLike, ratio: ArrayLike | None = None) -> Numbers:
        return study.average_length(n, coverage=self.stated.coverage, ratio=ratio)

    def surplus(self, value: float) -> float:
        return self.goal - value

    def finest_resolution(self, study: Study, n: int | None) -> float:
        return self.limit(study) if n is None else float(self.values(study, n))

    def real_coverage(self, study: Study, n: int, prevalences: ArrayLike) -> Numbers:
        return study.performance(n, prevalences, coverage=self.stated.coverage).coverage


class Assurance(Precision):
    name = "assurance"
    fixes = ("length", "coverage")
    sawtooth = True

    def criterion(self, study: Study, n: ArrayLike, ratio: ArrayLike | None = None) -> Numbers:
        target = self.stated
        return study.assurance(n, length=target.length, coverage=target.coverage, ratio=ratio)


_CRITERIA: dict[Criterion, type[Precision]] = {
    "acc": AverageCoverage,
    "alc": AverageLength,
    "assurance": Assurance,
}


def precision(target: Target) -> Precision:
    return _CRITERIA[target.criterion](target)


def without_ratio(study: Study) -> Study:
    return replace(study, loss=Loss(study.loss.kind))


@lru_cache(maxsize=512)
def _values_by_ratio(
    question: Precision, study: Study, sizes: tuple[int, ...], ratios: tuple[float, ...]
) -> NDArray[np.float64]:
    values = np.asarray(question.criterion(study, np.array(sizes), np.array(ratios)[:, None]))
    values.flags.writeable = False
    return values
