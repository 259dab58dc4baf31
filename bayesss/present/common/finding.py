"""The answer to one question about the design, as both a page and a report show it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from bayesss.present.common.chart import Chart
from bayesss.present.common.section import Section


@dataclass(frozen=True)
class Table:
    title: str
    columns: Mapping[str, list[str]]
    caption: str = ""


@dataclass(frozen=True)
class SlowTable:
    """A table whose columns are computed only once the charts are drawn."""

    title: str
    columns: Callable[[], Mapping[str, list[str]]]
    caption: str = ""


@dataclass(frozen=True)
class Finding:
    """All text is plain. `exhibits` are keyed by the name that their data downloads under."""

    headline: str
    sentence: str
    details: Sequence[str] = ()
    warnings: Sequence[str] = ()
    exhibits: Mapping[str, Chart | Table] = field(default_factory=dict)

    def section(self, heading: str) -> Section:
        said = " ".join([f"{self.headline}.", self.sentence, *self.details])
        blocks: list[str | pd.DataFrame | Chart] = [said, *self.warnings]
        for exhibit in self.exhibits.values():
            if isinstance(exhibit, Chart):
                blocks.append(exhibit)
            else:
                blocks += [f"{exhibit.title}. {exhibit.caption}", pd.DataFrame(exhibit.columns)]
        return Section(heading, blocks)
