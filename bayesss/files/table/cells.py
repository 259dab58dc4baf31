"""Numbers as people write them: 7,447, 7.447, 7 447, 0,95, 95%, 26 (13.0%)."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bayesss.files.table.options import DECIMALS, SCALES, Ambiguous, quoted
from bayesss.inputs.beliefs import Belief, Counts
from bayesss.inputs.numerals import readings
from bayesss.inputs.ranges import InputError, Range

_NUMERIC = re.compile(r"[+-]?[.,]?\d[\d.,'’\s%]*(\(.*\))?")
_WITH_BRACKET = re.compile(r"([^(]+)\((.*)\)")
# A bare Se or Sp between 1 and this is more likely a slip than a percentage.
_LEAST_PERCENT = 10


def looks_numeric(text: str) -> bool:
    return bool(_NUMERIC.fullmatch(text))


def split_bracket(text: str) -> tuple[str, str]:
    """The "26" and "13.0" of "26 (13.0%)"."""
    match = _WITH_BRACKET.fullmatch(text)
    return (match[1].strip(), match[2].strip("% ")) if match else (text, "")


def decimal_shown(cells: Iterable[str]) -> str | None:
    """The decimal mark, if some cells can be read with only one and none with only the other."""
    marked = {cell for cell in cells if "." in cell or "," in cell}
    options = (readings(part.rstrip("% ")) for cell in marked for part in split_bracket(cell))
    shown = {name for found in options if len(found) == 1 for name in found}
    return shown.pop() if len(shown) == 1 else None


@dataclass
class CountReader:
    """Reads counts, where only 7,447 and the like depend on the decimal mark.

    `stated` is the user's mark, and `shown` that of other cells. `usual_point` says that the kind
    of file has decimal points as a rule. `grouped` collects cells that only a thousands mark made
    whole, and `implied` is the decimal mark that goes with theirs.
    """

    stated: str | None
    shown: str | None
    usual_point: bool
    grouped: list[str] = field(default_factory=list)
    implied: str | None = None

    def read(self, text: str, name: str, allowed: Range, row: int) -> int:
        if not text:
            raise InputError(name, f"{name} is empty.")
        found = readings(split_bracket(text)[0])
        value = next(iter(found.values()), None)
        if len(set(found.values())) > 1:
            value = self._settle(text, found, row)
        if value is None or not value.is_integer() or not allowed.low <= value <= allowed.high:
            raise InputError(name, f"{name} must be {allowed}, not {quoted(text)}.")
        return int(value)

    def _settle(self, text: str, found: dict[str, float], row: int) -> float:
        small, large = sorted(found.values())
        if self.stated:
            return found[self.stated]
        if "e" in split_bracket(text)[0].lower():  # Nobody groups thousands before an exponent.
            return small
        # Tables mix their marks, so a 0,95 elsewhere is no reason to read 2,000 as 2.
        if self.shown and found[self.shown] == large:
            return large
        if self.usual_point and (found["point"] == large or not small.is_integer()):
            return found["point"]
        if small.is_integer():
            message = f"In row {row}, {quoted(text)} could be {small:.0f} or {large:.0f}."
            raise Ambiguous("decimal", f"{message} That depends on the decimal mark.", DECIMALS)
        self.grouped.append(f"{quoted(text)} in row {row} is read as {large:.0f}")
        self.implied = max(found, key=found.__getitem__)
        return large


def accuracy_scale(name: str, cells: Sequence[str]) -> str:
    """Whether a column's Se or Sp without a % sign are proportions or percentages."""
    values = [min(found.values()) for cell in set(cells) if (found := readings(cell))]
    low = [value for value in values if value <= 1]
    high = [value for value in values if _LEAST_PERCENT <= value <= 100]
    if low and (high or "%" in name):
        raise Ambiguous(
            "scale",
            f"Column {quoted(name)} looks like percentages, yet holds {max(low):g}, which could "
            f"be {max(low):g}% or {100 * max(low):g}%.",
            SCALES,
        )
    return "percent" if high or "%" in name else "proportion"


def read_accuracy(text: str, name: str, scale: str) -> Belief:
    """A sensitivity or specificity: 0.95, 95, 95% or the 103/122 of a validation study."""
    if study := re.fullmatch(r"(\d{1,7}) ?/ ?(\d{1,7})", text):
        try:
            return Counts(int(study[1]), int(study[2]))
        except InputError as error:
            raise InputError(name, f"{name} {quoted(text)}: {error}") from None
    # No accuracy reaches a thousand, so a mark in it is always the decimal one.
    value = min(readings(text.removesuffix("%")).values(), default=-1)
    if text.endswith("%") or scale == "percent" or (scale == "mixed" and value > 1):
        value = round(value / 100, 12)
    if not 0 <= value <= 1:
        raise InputError(
            name, f"{name} must be from 0 to 1, or from 0% to 100%, not {quoted(text)}."
        )
    return value
