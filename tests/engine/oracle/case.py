"""A study, written as in the file of reference values."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from tests.engine.oracle.groups import Herd


class Shape(NamedTuple):
    """Beta(a, b) on [low, high]."""

    a: float
    b: float
    low: float
    high: float

    @property
    def fixed(self) -> bool:
        return self.low == self.high

    @property
    def mean(self) -> float:
        return (self.low * self.b + self.high * self.a) / (self.a + self.b)

    @property
    def variance(self) -> float:
        total = self.a + self.b
        return (self.high - self.low) ** 2 * self.a * self.b / (total**2 * (total + 1))

    def mirrored(self) -> "Shape":
        return Shape(self.b, self.a, 1 - self.high, 1 - self.low)


def shape(belief: Any) -> Shape:
    match belief:
        case ("beta", a, b):
            return Shape(a, b, 0, 1)
        case ("uniform", low, high):
            return Shape(1, 1, low, high)
        case ("pert", low, mode, high):
            span = high - low
            return Shape(1 + 4 * (mode - low) / span, 1 + 4 * (high - mode) / span, low, high)
    return Shape(1, 1, belief, belief)


@dataclass(frozen=True)
class Case:
    """Beliefs are numbers or tuples such as ("beta", 2, 10). Surveys are (n, x, weight)."""

    prior: Any
    sensitivity: Any = 1.0
    specificity: Any = 1.0
    loss: str = "constant"
    ratio: float = 1.0
    pool_size: int = 1
    population: int | None = None
    earlier: tuple[int, int, float] | None = None
    expect: Any = None
    herd: Herd | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, list):  # JSON has no tuples, and caches need them.
                object.__setattr__(self, name, tuple(value))

    @property
    def power(self) -> int:
        return {"constant": 0, "linear": 1, "quadratic": 2}[self.loss]

    @property
    def rule(self) -> tuple[int, float]:
        return self.power, self.ratio

    @property
    def perfect(self) -> bool:
        return bool(self.sensitivity == self.specificity == self.pool_size == 1 and not self.herd)

    @property
    def uncertain(self) -> bool:
        return not (shape(self.sensitivity).fixed and shape(self.specificity).fixed)
