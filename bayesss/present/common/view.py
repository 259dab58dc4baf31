"""What a screen shows, before it is given any format. All text is plain."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bayesss.planning.plan import Plan
from bayesss.present.common.chart import Chart
from bayesss.present.common.work import Work

# What the path of a page input starts with. Any other path is into the plan.
INPUTS = "inputs."


@dataclass(frozen=True)
class Table:
    title: str
    columns: Mapping[str, list[str]]
    caption: str = ""


Exhibit = Chart | Table


@dataclass(frozen=True)
class Control:
    """A part or field of the plan (`costs`, `design.icc`), or a page input (`inputs.truth`).

    The rest is for page inputs: the `value` in force, which is None for an empty box; a `label`
    and a `note` in place of the declared ones; and where dragging ends (`reach`). A `box` has no
    slider. A control stands above the answer, or with the exhibit that `beside` names.
    """

    path: str
    value: float | str | None = None
    label: str = ""
    note: str = ""
    reach: float | None = None
    box: bool = False
    beside: str = ""


@dataclass(frozen=True)
class Offer:
    """A change that one click makes: another `plan`, other page `inputs`, or both.

    `note` says what it leads to, and `screen` is the key of the one to show afterwards.
    """

    label: str
    plan: Plan | None = None
    note: str = ""
    inputs: Mapping[str, Any] = field(default_factory=dict)
    screen: str = ""

    def applied(self, work: Work) -> Work:
        return replace(work, plan=self.plan or work.plan).entering(**self.inputs)


@dataclass(frozen=True)
class Advice:
    """A finding, the `offers` that follow from it, and what they assume."""

    text: str
    offers: Sequence[Offer] = ()
    caption: str = ""

    def table(self) -> Table:
        """For paper, where nothing can be clicked."""
        columns = {
            "What can be done": [offer.label for offer in self.offers],
            "What follows": [offer.note for offer in self.offers],
        }
        return Table(self.text, columns if self.offers else {}, self.caption)


class Download(NamedTuple):
    label: str
    file_name: str
    mime: str
    make: Callable[[], bytes | str]


@dataclass(frozen=True)
class View:
    """A screen, or a section of a report: an answer, and the charts and tables behind it.

    From the top: `controls`, the answer, `warnings`, `offers`, `advice`, `exhibits`, `later`,
    `notes`, `markdown`, `code`, `downloads` and `sections`. Exhibits are keyed by the name that
    their data downloads under. `advice` and the `later` exhibits are computed only when called,
    so that they never hold the rest up. `markdown` alone is no plain text, and never a user's.
    """

    headline: str
    sentence: str = ""
    details: Sequence[str] = ()
    warnings: Sequence[str] = ()
    exhibits: Mapping[str, Exhibit] = field(default_factory=dict)
    later: Mapping[str, Callable[[], Exhibit]] = field(default_factory=dict)
    advice: Callable[[], Advice | None] | None = None
    controls: Sequence[Control] = ()
    offers: Sequence[Offer] = ()
    notes: Sequence[str] = ()
    markdown: str = ""
    code: str = ""
    downloads: Sequence[Download] = ()
    sections: Sequence["View"] = ()

    @property
    def text(self) -> str:
        return " ".join([self.sentence, *self.details]).strip()

    def all_exhibits(self) -> dict[str, Exhibit]:
        """The advice and the later ones included."""
        advised = {"advice": found.table()} if self.advice and (found := self.advice()) else {}
        return {**advised, **self.exhibits, **{key: make() for key, make in self.later.items()}}
