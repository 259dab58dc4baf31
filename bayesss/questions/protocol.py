"""What planning needs to know of a question."""

from collections.abc import Hashable, Sequence
from typing import ClassVar, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bayesss.engine.numerics.arrays import Ints
from bayesss.inputs.ranges import Range
from bayesss.inputs.survey import Survey
from bayesss.inputs.target import Goal
from bayesss.study.posterior import Posterior
from bayesss.study.results import Interval, Numbers, SampleSize
from bayesss.study.study import Study


class Question(Hashable, Protocol):
    """A criterion that depends on the sample size, and the goal that it must reach.

    A question is frozen and hashable, so that its answers can be cached.

    field
        The field of a plan that states the question.
    ignores
        The fields of a study that have no bearing on it.
    findings
        What `judge` adds to a reading, by its column in a table of results.
    """

    field: ClassVar[str]
    ignores: ClassVar[tuple[str, ...]]
    findings: ClassVar[dict[str, str]]

    @property
    def name(self) -> str:
        """The criterion's name in files and output."""

    @property
    def sawtooth(self) -> bool:
        """Whether the criterion moves in jumps, so that one more test can lower it."""

    @property
    def stated(self) -> Goal:
        """The question as the user put it."""

    @property
    def goal(self) -> float:
        """The value that the criterion must reach."""

    @property
    def resolution(self) -> float:
        """The difference in prevalence that the survey must resolve. A larger one is easier."""

    @property
    def resolutions(self) -> Range:
        """The resolutions that can be asked for."""

    def at_resolution(self, resolution: float) -> Self:
        """The same question, harder or easier."""

    def finest_resolution(self, study: Study, n: int | None) -> float:
        """The least resolution that meets the goal at `n`, or in the limit where that is None."""

    def sample_size(self, study: Study) -> SampleSize:
        """The smallest n from which on the goal stays met."""

    def sizes_by_forecast(self, study: Study, surveys: Sequence[Survey]) -> list[SampleSize]:
        """The size with each survey as the study's forecast."""

    def sizes_by_evidence(self, study: Study, surveys: Sequence[Survey]) -> list[SampleSize]:
        """The size with each survey as the study's earlier round."""

    def values(self, study: Study, n: ArrayLike) -> NDArray[np.float64]:
        """The criterion at each size."""

    def limit(self, study: Study) -> float:
        """The criterion with endless testing, or at a census."""

    def surplus(self, value: float) -> float:
        """By how much a value of the criterion meets the goal. Negative where it misses."""

    def chance_of_success(self, study: Study, n: int) -> float:
        """That one survey of size n delivers what is asked."""

    def judge(
        self, study: Study, n: Ints, x: Ints, posterior: Posterior, interval: Interval
    ) -> dict[str, Numbers]:
        """For each `x` of `n`: "precise" if it answers the question, and its `findings`."""

    def levelling_size(self, study: Study) -> float:
        """About where the criterion nears its limit, if doubt about the test sets one."""

    def planning_prevalence(self, expected: float) -> float:
        """The one prevalence to plan for, where the prior suggests `expected`."""

    def classical_size(self, prevalence: float, sensitivity: float, specificity: float) -> int:
        """The textbook's answer for independent samples."""

    def as_classical(self) -> "Question":
        """The form of the question that is nearest to the textbook's."""
