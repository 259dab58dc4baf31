"""What the Design page and the report say about each design."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from bayesss import Beta, Costs, Design, Herds, Pert, Survey, Uniform
from bayesss.inputs.target import Decision, Target
from bayesss.planning.examples import PAPER
from bayesss.planning.plan import Plan
from bayesss.present.common.chart import Chart
from bayesss.present.design.costs import cost_advice, cost_view
from bayesss.present.design.screen import TOPICS, design_view, topics_in_use
from bayesss.present.plan.answer import answer_view, plan_view

FLAT = Plan(prior=Beta(1, 1))
PRICES = Costs(per_subject=2, per_test=5, per_cluster=100, budget=5000)
HERDS = Design(cluster_size=20, icc=0.09, dropout=0.1)
FULL = replace(PAPER, design=HERDS, costs=PRICES)
DECISION = Decision(0.1, assumed=0.2)


def rule(plan):
    view = answer_view(plan)
    return f"{view.headline}. {view.sentence}"


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "Test 299 subjects. The region counts as free (“below 1%”) if none is positive."),
        ({"sensitivity": 0.78}, "Test 383 subjects."),
        ({"prior": Beta(1, 1000)}, "Test 299 subjects."),
        ({"specificity": Uniform(0.9, 1)}, "No sample size is enough. More samples cannot"),
    ],
)
def test_the_rule_for_freedom_from_disease(changes, expected):
    assert rule(replace(FLAT, decision=Decision(0.01, assumed=0), **changes)).startswith(expected)


def test_the_rule_and_its_risks_above_a_threshold():
    plan = replace(FLAT, decision=Decision(0.05, assumed=0.1, basis="posterior"))
    x = np.arange(158)
    cutoff = x[stats.beta.sf(0.05, 1 + x, 158 - x) >= 0.95][0]
    assert (
        rule(plan) == f"Test 157 subjects. Conclude “above 5%” if at least {cutoff} are positive."
    )
    chart = plan_view(plan).exhibits["power_by_prevalence"]
    curve = chart.figure["data"][0]
    expected = 100 * stats.binom.sf(cutoff - 1, 157, np.array(curve["x"]) / 100)
    assert curve["y"] == pytest.approx(expected, abs=1e-4)
    assert chart.title.endswith(f"at most {stats.binom.sf(cutoff - 1, 157, 0.05):.1%}")


def test_the_cost_is_itemised_and_set_against_the_budget():
    plan = replace(PAPER, costs=Costs(per_subject=2, per_test=0.5, budget=500))
    view = cost_view(plan)
    assert "527.50" in view.headline and "27.50 over" in view.headline
    for fact in ["211 subjects at 2", "211 tests at 0.50", "buys 200 subjects", "width of 10."]:
        assert fact in f"{view.text} {view.advice().text}"


@pytest.mark.parametrize(
    ("design", "expected"),
    [
        (Design(cluster_size=20, icc=0), "An ICC of 0"),
        (Design(cluster_size=200, icc=0.01), "With only 4 clusters"),
        (HERDS, ""),
        (Design(), ""),
    ],
)
def test_warnings_about_the_icc(design, expected):
    said = "".join(answer_view(replace(PAPER, design=design)).warnings)
    assert said.startswith(expected) and bool(said) == bool(expected)


def test_the_topics_that_a_plan_uses():
    assert topics_in_use(Plan()) == []
    used = topics_in_use(replace(FULL, decision=DECISION))
    assert used == ["clusters", "dropout", "costs"]
    assert topics_in_use(Plan(design=Design(pool_size=4))) == ["pools"]


AWKWARD = {
    "out of reach": replace(FULL, specificity=Pert(0.6, 0.8, 1)),
    "nothing needed": replace(FULL, target=Target(length=0.9), prior=Beta(300, 700)),
    "over the maximum": replace(FULL, target=Target(length=0.0001)),
    "one huge cluster": replace(FULL, design=Design(cluster_size=10_000, icc=1e-4)),
    "all alike": replace(FULL, design=Design(cluster_size=20, icc=1)),
    "budget too small": replace(FULL, costs=replace(PRICES, budget=1)),
    "endless budget": replace(FULL, costs=Costs(per_cluster=0.01, budget=1e12)),
    "saturated pools": replace(FULL, design=Design(pool_size=1000)),
    "pools in clusters": replace(FULL, design=Design(pool_size=5, cluster_size=4, icc=0)),
    "one subject": replace(FULL, design=Design(population=1)),
    "census not enough": replace(FULL, sensitivity=0.6, design=Design(population=40, dropout=0.9)),
    "one animal a herd": replace(FULL, design=Design(herds=Herds(1, 1, size=1), dropout=0.1)),
    "most herds flagged": replace(FULL, specificity=0.95, design=Design(herds=Herds(60, 0.05))),
    "herds, counted before": replace(
        FULL, design=Design(herds=Herds(30, 0.2, reactors=3)), expect=Survey(20, 3)
    ),
    "worst outcome": replace(FULL, target=Target("assurance", probability=1)),
}


@pytest.mark.slow
@pytest.mark.parametrize("decision", [None, DECISION])
@pytest.mark.parametrize("name", AWKWARD)
def test_every_topic_answers_or_refuses_a_combination(name, decision):
    plan = replace(AWKWARD[name], decision=decision)
    for topic in TOPICS:
        finding = design_view(plan, topic)
        if finding.headline == "Not with this design":
            assert topic not in topics_in_use(plan) and "cannot be combined" in finding.sentence
        charts = [each for each in finding.all_exhibits().values() if isinstance(each, Chart)]
        assert all(len(chart.table()) and chart.table().notna().all(axis=None) for chart in charts)
        words = " ".join([finding.headline, finding.sentence, *finding.details]).split()
        words += [word for chart in charts for word in chart.title.split()]
        assert not {"nan", "inf", "None"} & {word.strip("%.,:") for word in words}


@pytest.mark.parametrize("old", ["expect", "earlier"])
def test_no_pool_size_is_recommended_on_counts_from_pools_of_another(old):
    plan = replace(PAPER, design=Design(pool_size=2), costs=PRICES)
    counted = replace(plan, **{old: Survey(50, 12)})
    for each, reliable in [(plan, True), (counted, False)]:
        assert any("pool size" in one.label for one in cost_advice(each).offers) == reliable
        assert bool(design_view(each, "pools").warnings) != reliable
