"""The report on a plan: the views of the screens, one after the other."""

from collections.abc import Iterable
from dataclasses import replace

from bayesss.inputs.belief_forms import distribution
from bayesss.planning.plan import Plan
from bayesss.planning.scenarios import Scenarios
from bayesss.present.common.assumptions import assumptions
from bayesss.present.common.beliefs import describe
from bayesss.present.common.html import html_report
from bayesss.present.common.view import Table, View
from bayesss.present.design.screen import design_view, topics_in_use
from bayesss.present.plan.answer import answer_view, plan_view
from bayesss.present.report.compare import compare_view
from bayesss.present.report.methods import methods_view, python_view
from bayesss.present.screens import SCREENS
from bayesss.present.why.steps import robustness_view, why_view


def plan_report(plan: Plan, scenarios: Scenarios, more: Iterable[View] = ()) -> str:
    """The whole HTML page. What a protocol needs comes first."""
    curves = View("The curves behind the answer", exhibits=plan_view(plan).exhibits)
    views = [answer_view(plan), assumptions_view(plan), methods_view(plan), curves]
    for key in topics_in_use(plan):
        view = design_view(plan, key)
        views.append(replace(view, headline=f"{SCREENS['design'].topics[key]}: {view.headline}"))
    views.append(why_view(plan))
    for view in (robustness_view(plan), compare_view(plan, scenarios)):
        if {*view.exhibits, *view.later} - curves.exhibits.keys():
            views.append(view)
    return html_report("Sample size for a prevalence survey", [*views, *more, python_view(plan)])


def assumptions_view(plan: Plan) -> View:
    rows = assumptions(plan)
    for row, belief in zip(rows, (plan.prior, plan.sensitivity, plan.specificity), strict=False):
        if distribution(belief).width:
            rows[row] += f". {describe(belief)}"
    table = Table("", {"Assumption": list(rows), "Value": list(rows.values())})
    return View("Assumptions", exhibits={"assumptions": table})
