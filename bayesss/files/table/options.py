"""What a reader may have to be told about a table, and how it asks."""

from collections.abc import Sequence
from dataclasses import dataclass

from bayesss.inputs.ranges import InputError, check_choice

NO_COLUMN = "none"
DECIMALS = ("point", "comma")
SCALES = ("proportion", "percent", "mixed")


class Ambiguous(InputError):
    """A table that can be read in several ways. `field` names the option that settles it."""

    def __init__(self, field: str, message: str, choices: Sequence[str] = ()) -> None:
        super().__init__(field, message)
        self.choices = tuple(choices)


@dataclass(frozen=True, kw_only=True)
class TableOptions:
    """Answers for an ambiguous table. None leaves the question to the table itself.

    tested, positive, sensitivity, specificity, population, pool_size
        Column names. "none" ignores a column that would be taken for one of the last four.
    label
        The column, or the columns, that name a row.
    decimal
        "point" or "comma".
    scale
        Whether Se and Sp without a % sign are a "proportion", a "percent" or "mixed".
    """

    tested: str | None = None
    positive: str | None = None
    sensitivity: str | None = None
    specificity: str | None = None
    population: str | None = None
    pool_size: str | None = None
    label: tuple[str, ...] = ()
    decimal: str | None = None
    scale: str | None = None
    sheet: str | None = None
    encoding: str = "utf-8"

    def __post_init__(self) -> None:
        labels: object = self.label
        object.__setattr__(self, "label", (labels,) if isinstance(labels, str) else (*self.label,))
        if self.decimal is not None:
            check_choice("decimal", self.decimal, DECIMALS)
        if self.scale is not None:
            check_choice("scale", self.scale, SCALES)


def quoted(text: str) -> str:
    """A cell or name, short enough for a message."""
    text = " ".join("".join(c if c.isprintable() else " " for c in text[:200]).split())
    return f'"{text}"' if len(text) <= 40 else f'"{text[:39]}…"'
