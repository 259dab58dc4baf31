"""The screen with the method in brief, and the paper's tables and figures recomputed."""

from dataclasses import replace
from importlib.resources import files

from bayesss.present.common.view import View
from bayesss.present.common.work import Work
from bayesss.present.method.figures import paper_figures
from bayesss.present.method.tables import paper_tables

_SOURCE = (
    "After H. P. Stüger, Asymmetric Loss Functions and Sample Size Determination: A Bayesian "
    "Approach."
)
_RECOMPUTED = View(
    "The paper, recomputed",
    details=[_SOURCE, "These are the paper's examples, whatever the plan in the sidebar."],
)


def _formulas(work: Work) -> View:
    return View(
        "How the size is found",
        "Imagine every result that a survey could give, work out the interval that each would "
        "yield, and raise the size until those intervals are good enough.",
        [_SOURCE],
        markdown=(files("bayesss.present.method") / "method.md").read_text(encoding="utf-8"),
    )


def _tables(work: Work) -> View:
    return replace(
        _RECOMPUTED,
        sentence="A tick means that the paper prints the same value.",
        exhibits=dict(zip(("table_1", "table_2", "figure_2_ends"), paper_tables(), strict=True)),
    )


def _figures(work: Work) -> View:
    return replace(_RECOMPUTED, sentence="Its six figures.", exhibits=paper_figures())


VIEWS = {"formulas": _formulas, "tables": _tables, "figures": _figures}
