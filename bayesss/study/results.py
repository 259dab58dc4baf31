"""What a study returns."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from bayesss.engine.numerics.arrays import Floats
from bayesss.engine.sizing.criterion import Obstacle, Readable, SampleSize
from bayesss.engine.sizing.threshold import ThresholdSize

__all__ = [
    "HerdAccuracy",
    "Interval",
    "Numbers",
    "Obstacle",
    "Performance",
    "SampleSize",
    "ThresholdSize",
    "shaped",
]

# A float for plain numbers going in, and otherwise an array of their broadcast shape.
Numbers = Any


def shaped(values: Floats, shape: tuple[int, ...]) -> Numbers:
    return np.reshape(values, shape) if shape else float(values[0])


class HerdAccuracy(NamedTuple):
    """The mean chances that an infected herd is flagged, and that a free one is cleared."""

    sensitivity: float
    specificity: float


@dataclass(frozen=True, repr=False)
class Interval(Readable):
    """A credible interval for the prevalence.

    Attributes
    ----------
    lower, upper, length : float or ndarray
        Its ends and its full width.
    coverage, expected_loss : float or ndarray
        The posterior probability inside it, and the expected loss of a miss.
    """

    lower: Numbers
    upper: Numbers
    length: Numbers
    coverage: Numbers
    expected_loss: Numbers


@dataclass(frozen=True, repr=False)
class Performance(Readable):
    """How often the intervals hold a true prevalence (`coverage`), and their mean `length`."""

    coverage: Numbers
    length: Numbers
