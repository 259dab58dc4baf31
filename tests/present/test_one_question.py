"""Every output follows the plan's one question, and stays within its population and its bill."""

import json
import math
import re
from dataclasses import replace

import pytest
from scipy import stats

from bayesss import Beta, Costs, Decision, Design, Plan, Survey, Target, best_for_budget, bill
from bayesss.cli import main
from bayesss.files.plan_file import write_plan_file
from bayesss.inputs.beliefs import Counts
from bayesss.planning.advice import advice
from bayesss.planning.budget import within_budget
from bayesss.planning.steps import classical, steps
from bayesss.present.design.costs import cost_view
from bayesss.present.design.tradeoffs import dropout_view
from bayesss.present.plan.answer import answer_view, plan_view
from bayesss.present.report.compare import compare_view
from bayesss.present.report.methods import methods_view
from bayesss.present.report.plan_report import plan_report

# At exactly 0.2%, n tests are all negative with the chance 0.998^n, which is under 5% from here on.
NEEDED = math.ceil(math.log(0.05) / math.log(0.998))
FREEDOM = Plan(decision=Decision(0.002, assumed=0), costs=Costs(per_test=10, budget=5000))


def said(plan):
    view = answer_view(plan)
    return f"{view.headline} {view.text}"


@pytest.mark.parametrize("target", [Target(), Target("alc", length=0.99)])
def test_the_decision_sets_every_size(target):
    plan = replace(FREEDOM, target=target, design=Design(dropout=0.2))
    collect = math.ceil(NEEDED / 0.8)
    assert plan.sample_size().n == NEEDED == 1497
    assert said(plan).startswith("Test 1,497 subjects") and f"{collect:,}" in said(plan)
    assert f"{10 * collect:,} ({10 * collect - 5000:,} over budget)" in cost_view(plan).headline
    assert dropout_view(plan).headline == f"Collect {collect:,} samples"
    assert "1,497 subjects" in methods_view(plan).text and "width" not in methods_view(plan).text
    report = plan_report(plan, {})
    assert set(re.findall(r"Test ([\d,]+) subjects", report)) == {"1,497"}
    assert "average coverage of" not in report


def test_the_curve_shows_the_jump_at_the_size():
    curve = plan_view(FREEDOM).exhibits["power_by_size"].figure["data"][0]
    assert {NEEDED - 1, NEEDED} <= set(curve["x"])
    assert curve["y"] == pytest.approx([100 * (n >= NEEDED) for n in curve["x"]], abs=1e-6)


def test_a_budget_buys_the_nearest_threshold_that_its_tests_can_show():
    bought, nearest = best_for_budget(FREEDOM), 1 - 0.05 ** (1 / 500)
    assert bought.n == 500 and nearest <= bought.resolution <= 1.003 * nearest
    assert "500 subjects and a threshold of 0.6%" in cost_view(FREEDOM).advice().text
    fitted = within_budget(bought)
    assert fitted.target == FREEDOM.target and 490 <= fitted.sample_size().n <= 500


def test_scenarios_with_different_questions_are_compared_each_by_its_own():
    scenarios = {"Free": FREEDOM, "Paper": Plan(prior=Beta(2, 10))}
    exhibits = dict(compare_view(FREEDOM, scenarios).exhibits)
    assert exhibits.pop("table").columns["Free"][0] == "Test 1,497 subjects"
    drawn = {
        criterion.removeprefix("compare_"): {trace["name"] for trace in chart.figure["data"]}
        for criterion, chart in exhibits.items()
    }
    assert drawn == {"power": {"Free"}, "acc": {"Paper"}, "alc": {"Paper"}}


def test_the_command_line_answers_the_decision(tmp_path, capsys):
    path = tmp_path / "plan.json"
    path.write_bytes(write_plan_file(FREEDOM))
    assert main(["plan", str(path)]) == 0
    assert capsys.readouterr().out.startswith("Test 1,497 subjects\n")
    assert main(["plan", str(path), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["n"], printed["cost"], printed["decision"]["cutoff"]) == (NEEDED, 14_970, 0)
    decision = printed["decision"]
    assert decision["basis"] == "both" and decision["error_rate"] == pytest.approx(0.998**NEEDED)
    assert decision["probability"] == pytest.approx(1 - 0.998 ** (NEEDED + 1))


def test_only_the_posterior_basis_lets_an_old_round_lower_a_size():
    surveys = [Survey(1497, 0), Survey(500, 0), Survey(500, 0, weight=0.5)]
    for use in ("forecast", "evidence"):
        assert [size.n for size in FREEDOM.next_sizes(surveys, use)] == [NEEDED] * 3
    # A flat prior is worth one negative: n of them leave 0.998^(n + 1) above 0.2%.
    bayesian = replace(FREEDOM, decision=Decision(0.002, assumed=0, basis="posterior"))
    sizes = bayesian.next_sizes(surveys, "evidence")
    assert [size.n for size in sizes] == [0, NEEDED - 501, NEEDED - 251]


def test_the_classical_size_of_a_decision():
    assert classical(Plan(decision=Decision(0.01, assumed=0))).perfect == 299  # 0.99^299 < 5%
    # ((1.645 √(0.05 · 0.95) + 0.8416 √(0.1 · 0.9)) / 0.05)² = 149.3
    plan = replace(FREEDOM, decision=Decision(0.05, assumed=0.1, basis="posterior"), expect=0.5)
    assert [(step.cause, step.n) for step in steps(plan)] == [("classical", 150), ("prior", 157)]


@pytest.mark.slow
def test_the_advice_for_a_decision_out_of_reach_answers_the_decision():
    plan = Plan(specificity=Counts(98, 100), decision=Decision(0.01, assumed=0))
    advised = advice(plan)
    assert plan.sample_size().obstacle == "limit" and advised.culprit == "specificity"
    assert advised.wider.plan.decision.threshold > 0.01 and advised.wider.plan.target == Target()


@pytest.mark.parametrize(
    "question",
    [{"decision": Decision(0.005, assumed=0)}, {"target": Target(length=0.02)}],
)
def test_dropout_never_takes_more_than_the_population(question):
    whole = Plan(design=Design(population=150), costs=Costs(per_test=1, budget=999), **question)
    plan = replace(whole, design=Design(population=150, dropout=0.1))
    found = plan.sample_size()
    assert 135 < whole.sample_size().n <= 150
    assert (found.n, found.obstacle) == (None, "population")
    assert "only 135 will give a result" in said(plan) and "best that can be had" in said(plan)
    assert best_for_budget(plan).bill.subjects == 150
    assert bill(plan, advice(plan).wider.n).subjects <= 150
    assert steps(plan)[-1].cause == "dropout"


def test_the_best_that_dropout_leaves_is_that_of_its_results():
    plan = Plan(target=Target(length=0.02), design=Design(population=150, dropout=0.1))
    # Of the 15 untested, the interval covers the 4 likeliest counts. Every x is equally likely.
    held = [sorted(stats.betabinom.pmf(range(16), 15, 1 + x, 136 - x))[-4:] for x in range(136)]
    assert plan.sample_size().achieved == pytest.approx(sum(map(sum, held)) / 136, abs=1e-5)


@pytest.mark.parametrize("dropout", [0.05, 0.1, 0.2, 0.33])
@pytest.mark.parametrize("decision", [None, Decision(0.05, assumed=0.1)])
def test_the_field_instructions_add_up_to_the_bill(dropout, decision):
    plan = Plan(design=Design(cluster_size=20, icc=0.09, dropout=dropout), decision=decision)
    paid = bill(plan, plan.sample_size().n)
    for text in [answer_view(plan).details[-1], dropout_view(plan).headline]:
        shares = [(int(k), int(each)) for k, each in re.findall(r"(\d+) clusters? × (\d+)", text)]
        assert sum(k for k, _ in shares) == paid.clusters
        assert sum(k * each for k, each in shares) == paid.subjects


@pytest.mark.parametrize("decision", [None, Decision(0.05, assumed=0, basis="posterior")])
def test_the_neutral_prior_is_never_called_knowledge(decision):
    plan = Plan(design=Design(pool_size=100), decision=decision)
    assert plan.sample_size().n == 0
    for text in [said(plan), methods_view(plan).text]:
        assert "neutral" in text and not re.search("known already|No testing|existing know", text)
    assert "Beta(1, 100)" in methods_view(plan).text
    assert said(replace(plan, prior=Beta(1, 100))).startswith("No testing is needed")


@pytest.mark.slow
def test_a_recommended_pool_size_says_that_it_holds_the_neutral_prior():
    plan = replace(FREEDOM, design=Design(pool_size=10), costs=Costs(per_subject=1, per_test=10))
    assert "Beta(1, 10)" in cost_view(plan).advice().offers[0].note
    assert "Beta" not in cost_view(replace(plan, prior=Beta(1, 10))).advice().offers[0].note
