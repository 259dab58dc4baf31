"""What a study returns."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from bayesss.engine.numerics.arrays import Floats
from bayesss.engine.sizing.sizes import Obstacle

# A float for plain numbers going in, and otherwise an array of their broadcast shape.
Numbers = Any


def shaped(values: Floats, shape: tuple[int, ...]) -> Numbers:
    return np.reshape(values, shape) if shape else float(values[0])


@dataclass(frozen=True)
class SampleSize:
    """The smallest `n` from which on a target stays met.

    achieved
        The criterion at `n`. Without an `n`, the best that an allowed size gives.
    limit
        The criterion as n grows without bound, or at a census.
    obstacle
        Why `n` is None. "limit": no n is enough. "maximum": it takes more than 10 million.
        "population": even a census falls short.
    """

    n: int | None
    achieved: float
    limit: float
    obstacle: Obstacle | None


@dataclass(frozen=True)
class ThresholdSize(SampleSize):
    """A size whose criterion is the power, with the rule that goes with it.

    Conclude "below" on at most `cutoff` positives, or "above" on at least that many.
    """

    cutoff: int | None
    side: Literal["below", "above"]


@dataclass(frozen=True)
class Interval:
    """`length` is the full width, and `coverage` the posterior probability inside."""

    lower: Numbers
    upper: Numbers
    length: Numbers
    coverage: Numbers
    expected_loss: Numbers


@dataclass(frozen=True)
class Performance:
    """How often the intervals hold a true prevalence, and their mean length."""

    coverage: Numbers
    length: Numbers
