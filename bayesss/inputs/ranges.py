"""The one declaration of each parameter's range, and the error for leaving it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


class InputError(ValueError):
    """Input that cannot be used. `field` names the argument at fault.

    Proportions that the message quotes are given apart, so that a screen can use its own unit.

    >>> error = InputError("low", "low ({low}) is too high.", low=0.9)
    >>> str(error), error.worded("{:.0%}".format)
    ('low (0.9) is too high.', 'low (90%) is too high.')
    """

    def __init__(self, field: str, message: str, **proportions: float) -> None:
        self.field, self.template, self.proportions = field, message, proportions
        super().__init__(self.worded("{:g}".format))

    def worded(self, show: Callable[[float], str]) -> str:
        """The message, with each proportion written by `show`."""
        shown = {name: show(value) for name, value in self.proportions.items()}
        # Without any, braces in the message are the user's own text.
        return self.template.format(**shown) if shown else self.template

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.field, str(self)), vars(self)


class CalculationError(ArithmeticError):
    """A calculation failed its own check, so there is no number to give."""

    def __init__(self, check: str) -> None:
        super().__init__(check)

    def __str__(self) -> str:
        return (
            f"bayesss cannot compute this reliably, and so gives no number: {self.args[0]}. "
            "Less extreme values for the prior or the test usually help."
        )


@dataclass(frozen=True)
class Range:
    """The values from `low` to `high`, both included."""

    low: float
    high: float
    whole: bool = False

    def __str__(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        return f"{kind} from {_plain(self.low)} to {_plain(self.high)}"

    def check(self, name: str, value: object) -> float:
        """Return `value` as one plain number, or raise an error that names it."""
        if isinstance(value, bool) or not isinstance(value, Real):
            raise self._refusal(name, repr(value))
        number: Any = value
        if not self.low <= number <= self.high or (self.whole and number != int(number)):
            raise self._refusal(name, str(value))
        return int(number) if self.whole else float(number)

    def check_all(self, name: str, values: ArrayLike | None) -> NDArray[np.float64]:
        """Return a number or an array of them as floats, each within the range."""
        given = np.asarray(values)
        if given.dtype.kind not in "iuf":
            raise self._refusal(name, repr(values))
        allowed = (given >= self.low) & (given <= self.high)
        if self.whole:
            allowed &= given == np.floor(given)
        if not allowed.all():
            raise self._refusal(name, str(given[~allowed].flat[0]))
        return given.astype(float)

    def _refusal(self, name: str, shown: str) -> InputError:
        return InputError(name, f"{name} must be {self}, not {shown[:60]}.")


def _plain(number: float) -> str:
    return f"{number:,.8f}".rstrip("0").rstrip(".")


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Raise an error that lists the choices unless `value` is one of them."""
    if not isinstance(value, str) or value not in choices:
        listed = ", ".join(map(repr, choices))
        raise InputError(name, f"{name} must be one of {listed}, not {repr(value)[:60]}.")


def check_kind(name: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise InputError(name, f"{name} must be a {kind.__name__}, not {repr(value)[:60]}.")


def check_informative(sensitivity: float, specificity: float) -> None:
    """Refuse a test that is no better than chance, judged by these means."""
    if sensitivity + specificity <= 1 + 1e-12:
        raise InputError(
            "sensitivity",
            "The test is no better than chance: sensitivity ({sensitivity}) and "
            "specificity ({specificity}) must add up to more than {one} on average.",
            sensitivity=round(sensitivity, 4),
            specificity=round(specificity, 4),
            one=1,
        )


MAX_SIZE = 10_000_000

ANY_NUMBER = Range(-np.inf, np.inf)
PROPORTION = Range(0, 1)
SHAPE = Range(0.05, 1e6)
RATIO = Range(0.01, 100)
LENGTH = Range(0.0001, 1)
EPSILON = Range(LENGTH.low / 2, LENGTH.high / 2)
COVERAGE = Range(0.5, 0.9999)
ASSURANCE = Range(0.01, 1)
CONFIDENCE = Range(0.5, 0.9999)
POWER = Range(0.5, 0.999)
THRESHOLD = Range(0.00001, 0.99999)
SIZE = Range(0, MAX_SIZE, whole=True)
LISTED_SIZE = Range(0, 100_000, whole=True)
VALIDATION_SIZE = Range(0, SHAPE.high - 1, whole=True)
CLUSTER_SIZE = Range(1, 10_000, whole=True)
CLUSTERS = Range(1, 10_000, whole=True)
ICC = Range(0, 1)
DESIGN_EFFECT = Range(1, CLUSTER_SIZE.high)
POOL_SIZE = Range(1, 1_000, whole=True)
SAMPLED = Range(1, 10_000, whole=True)
WITHIN = Range(0.0001, 1)
HERD_SIZE = Range(1, 1_000_000, whole=True)
REACTORS = Range(1, 100, whole=True)
POPULATION = Range(1, 10_000_000_000, whole=True)
DROPOUT = Range(0, 0.95)
MONEY = Range(0, 1e12)
