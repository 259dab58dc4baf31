"""What the rest of the engine asks of many posteriors, however they are held."""

from typing import NamedTuple, Protocol

import numpy as np

from bayesss.engine.numerics.arrays import Floats, Ints
from bayesss.engine.numerics.roots import Tangent

# The order of partial moment that stands for the density.
DENSITY = -1


class Choices(NamedTuple):
    """For each interval wanted: its posterior's row, and the power and log ratio of its loss."""

    rows: Ints
    power: int
    log_ratio: Floats

    def pick(self, which: Ints) -> "Choices":
        return Choices(self.rows[which], self.power, self.log_ratio[which])


class Intervals(NamedTuple):
    """`log_miss` is log(1 - coverage), which keeps its precision near a coverage of 1."""

    lower: Floats
    upper: Floats
    log_miss: Floats

    @property
    def coverage(self) -> Floats:
        return 0.0 - np.expm1(self.log_miss)


class Tails(NamedTuple):
    """The logs of E[(lower - P)^order; P < lower] and E[(P - upper)^order; P > upper]."""

    below: Floats
    above: Floats


class Posteriors(Protocol):
    """Distributions of the prevalence P. `log_evidence` is log E[q^x (1 - q)^(n - x)] of each."""

    log_evidence: Floats

    def mean(self, rows: Ints) -> Floats: ...

    def density(self, rows: Ints, p: Floats) -> Floats: ...

    def log_tails(self, rows: Ints, order: int, lower: Floats, upper: Floats) -> Tails: ...

    def optimal_intervals(self, choices: Choices, length: Floats) -> Intervals:
        """The interval of each length that has the least expected loss."""

    def shortest_lengths(self, choices: Choices, coverage: Floats) -> Floats:
        """The least length at which each optimal interval has that coverage."""


class UnitDensities(Protocol):
    """Densities of Z on [0, 1]. Row `size` + i is the mirror image of row i.

    An upper tail is the mirror image's lower tail, so both keep their relative precision.
    """

    size: int
    log_evidence: Floats

    @property
    def mean(self) -> Floats: ...

    @property
    def std(self) -> Floats: ...

    def landmarks(self, rows: Ints) -> Floats:
        """Logits spread over each row's mass and into both tails, of shape (rows, landmarks)."""

    def log_moment(self, order: int, rows: Ints, z: Floats, rest: Floats) -> Tangent:
        """log E[(z - Z)^order; Z < z], or the log `DENSITY`, and its slope in logit(z)."""
