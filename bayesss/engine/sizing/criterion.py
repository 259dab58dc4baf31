"""What the search for n needs of a criterion."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

import numpy as np
from scipy import special

from bayesss.engine.numerics.arrays import Bools, Floats
from bayesss.engine.sizing.experiment import Experiment
from bayesss.engine.sizing.summaries import Chance
from bayesss.engine.sizing.surveys import Surveys

Obstacle = Literal["limit", "maximum", "population"]


class Readable:
    """A result that prints with four digits."""

    def __repr__(self) -> str:
        with np.printoptions(precision=4):
            shown = [
                f"{name}={value:.4g}" if isinstance(value, float) else f"{name}={value!r}"
                for name, value in vars(self).items()
            ]
        return f"{type(self).__name__}({', '.join(shown)})"


@dataclass(frozen=True, repr=False)
class SampleSize(Readable):
    """The answer to a question: how many tests it takes.

    Attributes
    ----------
    n : int or None
        The smallest size from which on the goal stays met.
    achieved : float
        The criterion at `n`. Without an `n`, the best that an allowed size gives.
    limit : float
        The criterion as n grows without bound, or at a census.
    obstacle : {None, "limit", "maximum", "population"}
        Why `n` is None: no n is enough, it takes more than 10 million, or a census falls short.
    """

    n: int | None
    achieved: float
    limit: float
    obstacle: Obstacle | None


class Verdicts(NamedTuple):
    """A criterion for each survey, as the columns of `search.Probe`."""

    value: Floats
    met: Bools
    margin: Floats
    tooth: Floats

    @classmethod
    def of_chance(cls, chance: Chance, goal: float) -> "Verdicts":
        margin = special.ndtri(np.clip(chance.envelope, 1e-12, 1 - 1e-12)) - special.ndtri(goal)
        return cls(chance.value, chance.value >= goal, margin, chance.tooth + 1)


class Criterion(ABC):
    """A measure of a survey that depends on its size, and the goal that it must reach.

    `sawtooth` says that it moves in jumps. `ideal` is its limit for a test of known accuracy,
    where that needs no calculation.
    """

    sawtooth: ClassVar[bool] = False
    ideal: ClassVar[float | None] = None

    @property
    @abstractmethod
    def resolution(self) -> float:
        """The difference in prevalence that the survey must resolve."""

    @abstractmethod
    def values(self, experiment: Experiment, surveys: Surveys) -> Floats: ...

    @abstractmethod
    def judge(self, experiment: Experiment, surveys: Surveys) -> Verdicts:
        """The values, precise enough to tell on which side of the goal they lie."""

    @abstractmethod
    def guess(self, experiment: Experiment, surveys: Surveys) -> Floats:
        """A rough size for independent tests, where the search starts."""

    def answer(self, size: SampleSize, experiment: Experiment, survey: Surveys) -> SampleSize:
        """The size found for one survey, with whatever else belongs to the answer."""
        return size


def doubt_score(log_doubt: Floats) -> Floats:
    """A small probability, on a scale that is as smooth in x as the log of an interval's length."""
    return -np.log(0.5 - np.clip(log_doubt, -700, 0))
