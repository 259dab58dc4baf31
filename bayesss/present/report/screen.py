"""The screen with what a meeting takes away."""

from bayesss.present.common.view import View
from bayesss.present.common.work import Work
from bayesss.present.plan.answer import headline
from bayesss.present.report.compare import compare_view
from bayesss.present.report.methods import methods_view, python_view


def _report(work: Work) -> View:
    plan = work.plan
    return View(
        headline(plan, plan.sample_size()),
        "The report holds this answer, every assumption and the charts. It opens offline and "
        "prints.",
        ["A link shares the plan and any counts entered. The plan file keeps the pins."],
        sections=[methods_view(plan), python_view(plan)],
    )


def _compare(work: Work) -> View:
    return compare_view(work.plan, work.scenarios)


VIEWS = {"report": _report, "compare": _compare}
