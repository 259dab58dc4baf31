"""The report, its Python lines, and the comparison of scenarios."""

import json
from dataclasses import replace
from html import unescape
from html.parser import HTMLParser

import pytest

from bayesss import Beta, Design, InputError, __version__
from bayesss.files.csv_out import csv_text
from bayesss.files.link import plan_from_query, plan_to_query
from bayesss.files.plan_file import read_plan_file
from bayesss.inputs.target import Target
from bayesss.planning.examples import EXAMPLES, PAPER
from bayesss.planning.plan import Plan
from bayesss.present.common.assumptions import assumptions
from bayesss.present.report.compare import CURRENT, compare_view
from bayesss.present.report.methods import methods_view, python_view
from bayesss.present.report.plan_report import plan_report
from tests.server import ROOT

HERDS, PINNED = read_plan_file((ROOT / "tests/files/saved/version-1.json").read_bytes())
PLANS = [
    HERDS,
    replace(HERDS, decision=None),
    Plan(design=Design(pool_size=10)),
    *PINNED.values(),
    *(example.plan for example in EXAMPLES),
    Plan(prior=Beta(2000, 10_000), expect=0.2),
    Plan(target=Target(length=0.0001)),
]


class Page(HTMLParser):
    """A report's visible text, tags and figures."""

    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self.figures = "", [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.figures += [json.loads(value) for name, value in attributes if name == "data-figure"]

    def handle_data(self, data):
        self.text += "" if self.cdata_elem else data


@pytest.mark.slow
@pytest.mark.parametrize("plan", PLANS)
def test_the_reports_python_lines_give_its_answer(plan):
    page, names = Page(plan_report(plan, {})), {}
    exec(page.text[page.text.index("from bayesss import") :], names)
    assert (names["plan"].study, names["plan"].question) == (plan.study, plan.question)
    assert (names["size"].n, names["size"].achieved) == (
        plan.sample_size().n,
        plan.sample_size().achieved,
    )
    assert "nan" not in page.text.lower().replace("%", " ").split()


def test_the_python_lines_of_the_papers_example_are_few():
    assert len(python_view(PAPER).code.splitlines()) <= 10


@pytest.mark.slow
def test_the_report_states_every_assumption():
    page = Page(plan_report(HERDS, PINNED))
    for said in [
        f"bayesss {__version__}",
        "Most likely 15%, and 90% sure it is below 30%",
        "85% to 97%, most likely 92%",
        "399 of 401",
        "12 points (±6)",
        "(ICC)0.09",  # A row's heading, then its cell.
        "Tests per cluster20",
        "per subject2.5",
        "per test7",
        "per cluster120",
        "15,000",
        "Threshold: 5%; Assumed truth: 15%; Confidence: 95%",
        "26 positive of 200 tested",
        "12 positive of 100 tested, at a weight of 50%",
        "Kärnten, one herd",
    ]:
        assert said in page.text
    assert len(Page(plan_report(replace(HERDS, decision=None), PINNED)).figures) >= 8


@pytest.mark.parametrize("plan", [HERDS, replace(HERDS, decision=None), *PINNED.values()])
def test_no_number_of_a_plan_can_change_unseen(plan):
    query, changed = plan_to_query(plan), 0
    unused = {"target.probability"} if plan.question.name != "assurance" else set()
    for key in query.keys() - unused:
        try:
            number = float(query[key])
            step = 1 if number >= 1 else 1e-4
            other = plan_from_query(query | {key: str(round(number + step, 6))})
        except (ValueError, InputError):
            continue
        if key != "design.icc" or plan.design.cluster_size > 1:
            assert assumptions(other) != assumptions(plan), key
            changed += 1
    assert changed > 10


def test_the_methods_paragraph_of_the_papers_example():
    said = methods_view(PAPER).text
    for part in ["Beta(2, 10)", "quadratic loss", "2× as costly", "10 points (±5)", "211 subjects"]:
        assert part in said


@pytest.mark.slow
def test_an_unreachable_target_is_reported_with_what_would_help():
    text = Page(plan_report(EXAMPLES[-1].plan, {})).text
    assert "No sample size is enough" in text
    assert "more known negatives" in text


def test_the_comparison_shows_what_differs_and_nothing_else():
    # The paper's Table 2.
    plans = {"Low": replace(PAPER, loss=replace(PAPER.loss, ratio=0.2)), "Paper": PAPER}
    view = compare_view(PAPER, plans)
    table = view.exhibits["table"].columns
    assert table[""] == ["Answer", "Chance of success", "Cost ratio (s_o/s_u)"]
    assert (table["Low"][0], table["Paper"][0]) == ("Test 205 subjects", "Test 211 subjects")
    assert view.headline == "Scenarios need 205 to 211 tests"
    assert CURRENT not in table


@pytest.mark.slow
def test_six_unlike_scenarios_and_the_current_plan_are_overlaid():
    pinned = {
        "Current plan": replace(HERDS, decision=None),
        **PINNED,
        **{e.name: e.plan for e in EXAMPLES[2:] if not e.plan.decision},
    }
    table, *charts = compare_view(Plan(design=Design(population=40)), pinned).exhibits.values()
    scenarios = [*pinned, CURRENT]
    assert list(table.columns) == ["", *scenarios]
    by_quantity = {chart.title.split(" by ")[0]: chart for chart in charts}
    assert by_quantity.keys() == {"Average coverage", "Average width", "Chance of success"}
    for chart in (by_quantity["Average coverage"], by_quantity["Average width"]):
        curves = [trace for trace in chart.figure["data"] if trace["mode"] == "lines"]
        assert [unescape(curve["name"]) for curve in curves] == list(scenarios)
        assert len({curve["line"]["color"] for curve in curves}) == 7
        assert curves[-1]["x"][-1] == 40


@pytest.mark.parametrize("name", ["</script><img src=x onerror=alert(1)>", '"><b>&amp;', "=1+1"])
def test_a_name_stays_text(name):
    scenarios = {name: Plan(prior=Beta(1, 1)), "Paper": PAPER}
    page = Page(plan_report(PAPER, scenarios))
    assert name in page.text
    assert page.tags == Page(plan_report(PAPER, {"A": scenarios[name], "B": PAPER})).tags
    assert "<" not in "".join(trace["name"] for trace in page.figures[-1]["data"])
    assert "\n=" not in csv_text(compare_view(PAPER, scenarios).exhibits["compare_acc"].table())
