"""What surrounds every view: the sidebar, and the bar with navigation, tools and notices."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from bayesss.dashboard.document.actions import STARTS, Done
from bayesss.dashboard.document.address import write_query
from bayesss.dashboard.document.document import Document
from bayesss.dashboard.document.entries import conflicts
from bayesss.dashboard.render.controls import plan_controls
from bayesss.dashboard.render.html import render
from bayesss.files.plan_file import MAX_BYTES
from bayesss.planning.plan import Plan
from bayesss.present.common.assumptions import NOT_USED, assumptions
from bayesss.present.screens import SCREENS, Screen

FIRST_SCREEN = next(iter(SCREENS))

_OPEN = ("decision", "target", "prior", "loss", "sensitivity", "specificity")
_FOLDED = {"Clusters, herds, pools, dropout": ("design",), "Last round": ("expect", "earlier")}


class _Part(NamedTuple):
    name: str
    controls: list[Markup]
    problems: list[str]


class _Fold(NamedTuple):
    title: str
    parts: list[_Part]
    in_use: str


def sidebar(document: Document) -> str:
    """The question, and then the inputs that it uses."""
    plan = document.work.plan
    unused = {*plan.question.ignores, *{"target"} - {plan.question.field}}

    def drawn(names: Sequence[str]) -> list[_Part]:
        return [_Part(n, plan_controls(document, n), conflicts(document, n)) for n in names]

    folds = []
    for title, names in _FOLDED.items():
        if used := [name for name in names if name not in unused]:
            folds.append(_Fold(title, drawn(used), _in_use(plan, used)))
    if reporting := [name for name in _OPEN if name in unused]:  # They still shape an interval.
        folds.append(_Fold("How results are reported", drawn(reporting), ""))
    return render("sidebar.html", open=drawn([n for n in _OPEN if n not in unused]), folds=folds)


def bar(done: Done, screen: Screen) -> str:
    work = done.document.work
    return render(
        "bar.html",
        screens=SCREENS.values(),
        screen=screen,
        first=FIRST_SCREEN,
        topic=screen.topic(work),
        query=write_query(work),
        starts={name: plan == work.plan for name, plan in STARTS.items()},
        file_limit=MAX_BYTES,
        done=done,
        conflicts=conflicts(done.document),
    )


def _in_use(plan: Plan, names: Sequence[str]) -> str:
    """Nothing in a closed fold may shape the answer unnoticed."""
    stated, neutral = assumptions(plan, names), assumptions(Plan(), names)
    changed = {label: said for label, said in stated.items() if said != neutral.get(label)}
    return "; ".join(f"{label}: {said}" for label, said in changed.items() if said != NOT_USED)
