"""Priors for a proportion. Each is a Beta distribution on a range."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from bayesss.inputs import elicitation
from bayesss.inputs.fields import Number, check_fields
from bayesss.inputs.ranges import PROPORTION, SHAPE, InputError
from bayesss.inputs.scales import Scale, percentage

# Fields that several forms of belief share.
Low = Annotated[float, Number("Low", percentage(PROPORTION))]
High = Annotated[float, Number("High", percentage(PROPORTION))]
Mode = Annotated[float, Number("Most likely (mode)", percentage(PROPORTION))]
_Alpha = Annotated[float, Number("Weight towards 100% (α)", Scale(SHAPE))]
_Beta = Annotated[float, Number("Weight towards 0% (β)", Scale(SHAPE))]


class Distribution:
    """A Beta(a, b) stretched over [low, high]. With low = high it is a fixed value."""

    a: float
    b: float
    low: float
    high: float

    @property
    def width(self) -> float:
        return self.high - self.low

    def mean(self) -> float:
        return self.low + self.width * self.a / (self.a + self.b)

    def std(self) -> float:
        total = self.a + self.b
        return float(self.width * (self.a * self.b / (total + 1)) ** 0.5 / total)

    def pdf(self, p: ArrayLike) -> NDArray[np.float64]:
        p = np.asarray(p, dtype=float)
        z = self._position(p)
        kernel = special.xlogy(self.a - 1, z) + special.xlog1py(self.b - 1, -z)
        with np.errstate(divide="ignore", invalid="ignore"):
            density = np.exp(kernel - special.betaln(self.a, self.b)) / self.width
        return np.where((p >= self.low) & (p <= self.high), density, 0.0)[()]

    def cdf(self, p: ArrayLike) -> NDArray[np.float64]:
        return special.betainc(self.a, self.b, self._position(np.asarray(p, dtype=float)))

    def ppf(self, probability: ArrayLike) -> NDArray[np.float64]:
        probability = PROPORTION.check_all("probability", probability)
        return self.low + self.width * special.betaincinv(self.a, self.b, probability)

    def _position(self, p: NDArray[np.float64]) -> NDArray[np.float64]:
        if not self.width:
            return (p >= self.low).astype(float)
        return np.clip((p - self.low) / self.width, 0, 1)


@dataclass(frozen=True, eq=False)
class Beta(Distribution):
    """Beta(a, b): as much knowledge as a positives and b negatives would give.

    Parameters
    ----------
    a, b : float
        The shapes, each from 0.05 to 1,000,000. The mean is a / (a + b).

    Examples
    --------
    >>> round(Beta(2, 10).mean(), 3)
    0.167
    """

    a: _Alpha
    b: _Beta
    low = 0.0
    high = 1.0

    def __post_init__(self) -> None:
        check_fields(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Beta) and (self.a, self.b) == (other.a, other.b)

    def __hash__(self) -> int:
        return hash((self.a, self.b))

    @classmethod
    def from_mode(
        cls,
        mode: float,
        *,
        above: float | None = None,
        below: float | None = None,
        confidence: float = 0.95,
    ) -> "Beta":
        """Most likely `mode`, and `confidence` sure to lie `above` or `below` a bound.

        >>> belief = Beta.from_mode(0.9, above=0.7, confidence=0.95)
        >>> round(belief.a, 2), round(belief.b, 3)
        (15.03, 2.559)
        """
        return cls(*elicitation.shapes_from_mode(mode, above, below, confidence))

    @classmethod
    def from_range(cls, low: float, high: float, *, probability: float = 0.95) -> "Beta":
        """Between `low` and `high` with `probability`, and as likely below as above."""
        return cls(*elicitation.shapes_from_range(low, high, probability))

    @classmethod
    def from_counts(cls, correct: int, total: int) -> "Beta":
        """A flat prior updated by a study that found `correct` of `total`.

        >>> Beta.from_counts(103, 122)
        Beta(a=104.0, b=20.0)
        """
        return cls(*elicitation.shapes_from_counts(correct, total))


@dataclass(frozen=True, eq=False)
class Neutral(Beta):
    """The prior where none is stated: flat on the scale that is observed.

    That is Beta(1, s) for pools of s. A study or plan that holds one keeps s at its pool size.
    """

    a: _Alpha = 1.0
    b: _Beta = 1.0


@dataclass(frozen=True)
class Uniform(Distribution):
    """Every value from `low` to `high` is equally likely.

    Parameters
    ----------
    low, high : float
        Proportions. If they are equal, the value is fixed.

    Examples
    --------
    >>> Uniform(0.25, 0.75).mean()
    0.5
    """

    low: Low
    high: High
    a = 1.0
    b = 1.0

    def __post_init__(self) -> None:
        check_fields(self)
        _check_order(self.low, self.high)


@dataclass(frozen=True)
class Pert(Distribution):
    """At least `low`, most likely `mode`, at most `high`.

    The shapes are 1 + 4(mode - low)/(high - low) and 1 + 4(high - mode)/(high - low).

    Parameters
    ----------
    low, mode, high : float
        Proportions, in rising order.

    Examples
    --------
    >>> round(Pert(0.7, 0.9, 1).mean(), 4)  # (low + 4 mode + high) / 6
    0.8833
    """

    low: Low
    mode: Mode
    high: High

    def __post_init__(self) -> None:
        check_fields(self)
        _check_order(self.low, self.high)
        if not self.low <= self.mode <= self.high:
            raise InputError(
                "mode",
                "mode must lie from low ({low}) to high ({high}), not at {mode}.",
                **vars(self),
            )
        lean = (self.mode - self.low) / self.width if self.width else 0.5
        object.__setattr__(self, "a", 1 + 4 * lean)
        object.__setattr__(self, "b", 5 - 4 * lean)


def _check_order(low: float, high: float) -> None:
    if low > high:
        raise InputError("low", "low ({low}) must not be above high ({high}).", low=low, high=high)


def as_distribution(name: str, value: float | Distribution) -> Distribution:
    """Read a number as the distribution that is fixed at it."""
    if isinstance(value, Distribution):
        return value
    fixed = PROPORTION.check(name, value)
    return Uniform(fixed, fixed)
