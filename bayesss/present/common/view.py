"""What a screen shows, before it is given any format. All text is plain."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from bayesss.present.common.chart import Chart


@dataclass(frozen=True)
class Table:
    title: str
    columns: Mapping[str, list[str]]
    caption: str = ""


@dataclass(frozen=True)
class View:
    """A screen, or a section of a report: an answer, and the charts and tables behind it.

    `warnings` stand under the answer and `notes` at the end. `exhibits` are keyed by the name
    that their data downloads under. `slow_tables` and `advice` are computed only when called,
    so that they never hold the charts up.
    """

    headline: str
    sentence: str = ""
    details: Sequence[str] = ()
    warnings: Sequence[str] = ()
    exhibits: Mapping[str, Chart | Table] = field(default_factory=dict)
    slow_tables: Mapping[str, Callable[[], Table]] = field(default_factory=dict)
    advice: Callable[[], Table | None] | None = None
    notes: Sequence[str] = ()
    code: str = ""

    @property
    def text(self) -> str:
        return " ".join([self.sentence, *self.details]).strip()

    def tables_and_charts(self) -> list[Chart | Table]:
        """All of them, the slow ones included."""
        advised = [table] if self.advice and (table := self.advice()) else []
        return [*advised, *self.exhibits.values(), *(make() for make in self.slow_tables.values())]
