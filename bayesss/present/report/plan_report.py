"""The report on a plan."""

from collections.abc import Collection, Iterable

import pandas as pd

from bayesss.inputs.belief_forms import distribution
from bayesss.planning.advice import advice
from bayesss.planning.answer import answer
from bayesss.planning.plan import Plan
from bayesss.planning.scenarios import Scenarios
from bayesss.present.common.assumptions import assumptions
from bayesss.present.common.beliefs import describe
from bayesss.present.common.html import html_report
from bayesss.present.common.section import Code, Section
from bayesss.present.design.topics import design_sections
from bayesss.present.plan.answer import details, headline, sentence
from bayesss.present.plan.charts import charts_for
from bayesss.present.report.compare import compare_charts, compare_table, with_current
from bayesss.present.report.methods import methods_paragraph
from bayesss.present.report.python_lines import python_lines
from bayesss.present.why.advice import assumption, diagnosis, remedies
from bayesss.present.why.steps import classical_basis, classical_headline, difference, steps_chart


def plan_report(plan: Plan, scenarios: Scenarios, more: Iterable[Section] = ()) -> str:
    """The whole HTML page. What a protocol needs comes first."""
    found, charts = answer(plan), charts_for(plan)
    curves = charts.curves(plan)
    sections = [
        Section(headline(plan, found), [" ".join([sentence(plan, found), *details(plan, found)])]),
        assumptions_section(plan),
        Section("Methods paragraph for the protocol", [methods_paragraph(plan)]),
        *_advice_sections(plan),
        Section(charts.CURVES_HEADING, list(curves.values())),
        *design_sections(plan),
        *_why_sections(plan, drawn=curves),
        *_scenario_sections(with_current(scenarios, plan)),
        *more,
        Section("The same result in Python", [Code(python_lines(plan))]),
    ]
    return html_report("Sample size for a prevalence survey", sections)


def assumptions_section(plan: Plan) -> Section:
    rows = assumptions(plan)
    for row, belief in zip(rows, (plan.prior, plan.sensitivity, plan.specificity), strict=False):
        if distribution(belief).width:
            rows[row] += f". {describe(belief)}"
    return Section("Assumptions", [pd.DataFrame(rows.items(), columns=["Assumption", "Value"])])


def _advice_sections(plan: Plan) -> list[Section]:
    advised = advice(plan)
    if advised is None:
        return []
    table = pd.DataFrame(remedies(advised))
    options = [] if table.empty else [table, assumption(advised)]
    return [Section("What would help", [diagnosis(plan, advised), *options])]


def _why_sections(plan: Plan, drawn: Collection[str]) -> list[Section]:
    why = " ".join([classical_headline(plan), difference(plan), classical_basis(plan)])
    sections = [Section("Why this number?", [why, steps_chart(plan)])]
    charts, n = charts_for(plan), answer(plan).n
    robustness = charts.robustness_charts(plan, n) if n else {}
    if further := [chart for key, chart in robustness.items() if key not in drawn]:
        sections.append(Section(charts.ROBUSTNESS_HEADING, further))
    return sections


def _scenario_sections(scenarios: Scenarios) -> list[Section]:
    if len(scenarios) < 2:
        return []
    table = pd.DataFrame(compare_table(scenarios))
    return [Section("Scenarios compared", [table, *compare_charts(scenarios).values()])]
