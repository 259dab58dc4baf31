"""The unit in which a number is typed and shown, and where its slider stops."""

import re
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from bayesss.inputs import ranges
from bayesss.inputs.numerals import readings
from bayesss.inputs.ranges import InputError, Range

_MANTISSAS = "1 1.1 1.2 1.3 1.4 1.5 1.6 1.8 2 2.2 2.5 2.8 3 3.5 4 4.5 5 5.5 6 6.5 7 7.5 8 9"
_HALF_WIDTH = re.compile(r"^(±|\+/?-)\s*")
_UNITS = {"%": "%", "points": r"%|points?|pts?|pp", "×": "×|x"}


class OffScale(InputError):
    """Text that is no number of its scale, whatever the rest of the plan is."""


@dataclass(frozen=True)
class Scale:
    """The values `allowed`, shown in `unit` and spaced for dragging.

    "log" spaces by decades. "logit" does so towards both 0 and 1. The units "%" and "points"
    (a width, shown with its ± half) show a proportion times 100. Dragging ends at `reach`,
    if that is given.
    """

    allowed: Range
    spacing: Literal["linear", "log", "logit"] = "log"
    unit: str = ""
    reach: float | None = None

    def text(self, value: float) -> str:
        """`value` in the unit shown, with every digit, and such that it reads back the same."""
        text = f"{(Decimal(str(value)) * self._factor).normalize():f}"
        return f"{text}0" if "." in text and len(self._allowed_values(text)) > 1 else text

    def read(self, text: str) -> float:
        """The value that was typed. Raises `OffScale`, worded in the unit shown.

        >>> LENGTH, SIZE = Scale(ranges.LENGTH, unit="points"), Scale(ranges.SIZE)
        >>> [LENGTH.read(text) for text in ("2,5", "±3", "10 points")]
        [0.025, 0.06, 0.1]
        >>> [SIZE.read(text) for text in ("3,330", "1.534", "12 000")]
        [3330, 1534, 12000]
        """
        text = text.strip()
        values = self._allowed_values(text)
        if len(values) == 1 or (values and text.endswith("000")):  # No one types 30,000 for 30.
            return max(values)
        if values:
            meant = " or ".join(map(self.text, values))
            raise OffScale("value", f"That can be read in two ways. Type {meant}.")
        kind = "a whole number" if self.allowed.whole else "a number"
        low, high = self.text(self.allowed.low), self.text(self.allowed.high)
        hint = ""
        if self.unit == "%" and (shares := Scale(self.allowed)._allowed_values(text)):
            hint = f" For {self.text(shares[0])}%, type {self.text(shares[0])}."
        raise OffScale("value", f"Type {kind} from {low} to {high}.{hint}")

    def _allowed_values(self, text: str) -> list[float]:
        """Every value within the range that `text` can mean, in order."""
        text = re.sub(rf"\s*({_UNITS.get(self.unit, '')})$", "", text, flags=re.IGNORECASE)
        text, halves = _HALF_WIDTH.subn("", text) if self.unit == "points" else (text, 0)
        top, slash, bottom = text.replace(":", "/").partition("/")
        # A fraction is the value itself, whatever the unit: 45/50 is 90%.
        divisors = set(readings(bottom).values()) - {0} if slash else {self._factor}
        values = set()
        for number in readings(top.strip().removesuffix(".")).values():
            for divisor in divisors:
                with suppress(InputError, ArithmeticError):
                    value = (1 + halves) * Decimal(str(number)) / Decimal(str(divisor))
                    values.add(self.allowed.check("value", float(value)))
        return sorted(values)

    @property
    def _factor(self) -> int:
        return 100 if self.unit in ("%", "points") else 1


@lru_cache(maxsize=128)
def stops(scale: Scale) -> str:
    """The texts of a slider's positions, apart by spaces."""
    low = Decimal(str(scale.allowed.low))
    high = Decimal(str(scale.allowed.high if scale.reach is None else scale.reach))
    if scale.spacing == "log":
        marks = _decades(-4 if low else -2, 13)
    elif scale.spacing == "logit":
        tail = _decades(-4, -1)
        marks = [*tail, *(Decimal(i) / 100 for i in range(10, 91)), *(1 - p for p in tail)]
    else:
        step = Decimal(10) ** ((high - low) / 30).adjusted()
        marks = [step * i for i in range(int(low / step), int(high / step) + 1)]
    inside = {mark for mark in marks if low < mark < high}
    if scale.allowed.whole:
        inside = {mark for mark in inside if mark == int(mark)}
    return " ".join(scale.text(float(mark)) for mark in sorted({low, high} | inside))


def _decades(first: int, last: int) -> list[Decimal]:
    return [Decimal(m).scaleb(power) for power in range(first, last) for m in _MANTISSAS.split()]


def percentage(allowed: Range) -> Scale:
    return Scale(allowed, "logit", "%")


PROPORTION = percentage(ranges.PROPORTION)
CONFIDENCE = percentage(ranges.CONFIDENCE)
