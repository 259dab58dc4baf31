"""A threshold's rule on the screens and in the report: the plan's own, and a protocol's."""

import math
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from bayesss import Beta, Decision, Design, Herds, Plan, Survey
from bayesss.present.report.methods import methods_view, python_view
from bayesss.present.screens import SCREENS, Work

FREEDOM = Plan(decision=Decision(0.01, assumed=0))
HERDS = replace(FREEDOM, sensitivity=0.95, design=Design(herds=Herds(sampled=31, within=0.1)))
HERDS_NEEDED = math.ceil(math.log(0.05) / math.log(1 - 0.01 * (1 - 0.905**31)))


def shown(path, plan, **inputs):
    return SCREENS[path].view(Work(plan).entering(**inputs))


def test_the_answer_has_the_rule_and_both_readings():
    view = shown("plan", replace(FREEDOM, prior=Beta(1, 200)))
    assert view.headline == "Test 299 subjects" and not view.warnings
    assert "free" in view.sentence and "none is positive" in view.sentence
    assert "define it, is 95%" in view.text and f"{1 - 0.99**499:.2%} probable" in view.text
    curve = view.exhibits["power_by_prevalence"].figure["data"][0]
    assert curve["y"] == pytest.approx(100 * (1 - np.array(curve["x"]) / 100) ** 299, abs=0.01)


def test_a_rule_that_a_regulator_would_refuse_says_so():
    plan = Plan(prior=Beta(1, 200), decision=Decision(0.01, assumed=0, basis="posterior"))
    view = shown("plan", plan)
    assert f"define it, is {1 - 0.99**99:.0%}" in view.text and "regulations" in view.warnings[0]
    assert not shown("plan", replace(plan, prior=Beta(2, 10))).warnings


def test_the_risk_in_a_population_is_that_of_the_next_whole_count():
    plan = Plan(design=Design(population=120), decision=Decision(0.02, assumed=0))
    risk = stats.hypergeom.pmf(0, 120, 3, plan.sample_size().n)  # 2.4 rounds up.
    assert f"{risk:.1%}" in shown("plan", plan).exhibits["power_by_prevalence"].title


def test_the_methods_have_the_cutoff_and_both_error_rates():
    plan = Plan(decision=Decision(0.05, assumed=0.1, basis="error_rate"))
    n, text = plan.sample_size().n, methods_view(plan).text
    cutoff = int(stats.binom.isf(0.05, n, 0.05)) + 1
    assert f"cutoff is {cutoff} positive of {n}" in text
    assert f"threshold) is {stats.binom.sf(cutoff - 1, n, 0.05):.1%}" in text
    assert f"10%) is {stats.binom.cdf(cutoff - 1, n, 0.1):.1%}" in text


@pytest.mark.parametrize(
    ("cutoff", "title"),
    [
        (5, "misses your 80% power"),
        (9, "gives your 95% confidence and 80% power"),
        (14, "misses your 95% confidence"),
    ],
)
def test_a_protocol_is_judged_with_the_plans_test(cutoff, title):
    plan = Plan(sensitivity=0.9, specificity=0.99, decision=Decision(0.05, assumed=0.01))
    later = shown("plan", plan, tried_size=300, tried_cutoff=cutoff).later

    def passing(p):
        return stats.binom.cdf(cutoff, 300, 0.9 * p + 0.01 * (1 - p))

    table, curve = later["tried_size"](), later["protocol_by_prevalence"]().figure["data"][0]
    confidence, _, power = (float(each.rstrip("%")) / 100 for each in table.columns["Value"])
    assert table.title == f"This protocol {title}"
    assert (confidence, power) == pytest.approx((1 - passing(0.05), passing(0.01)), abs=6e-4)
    assert curve["y"] == pytest.approx(100 * passing(np.array(curve["x"]) / 100), abs=0.05)


def test_a_cutoff_is_used_only_where_it_can_be():
    view = shown("plan", FREEDOM, tried_size=10, tried_cutoff=11)
    assert "above the 10" in view.controls[-1].note and "protocol_by_prevalence" not in view.later
    assert len(shown("plan", Plan(), tried_cutoff=1).controls) == 1


def test_a_result_leads_with_its_verdict():
    headlines = [
        shown("results", FREEDOM, tested=n, positive=x).headline
        for n, x in [(299, 0), (100, 0), (299, 1)]
    ]
    assert headlines == [
        "Passed: below 1%",
        "Too few tested: 199 more subjects needed",
        "Failed: not shown to be below 1%",
    ]


def test_evidence_says_that_it_leaves_the_error_rate():
    _, evidence = shown("results", FREEDOM, tested=299, positive=0).advice().offers
    assert "Test 299 subjects, which saves nothing" in evidence.note
    assert "error rate" in evidence.note and evidence.plan.earlier == Survey(299, 0)


def test_herds_are_named_wherever_a_share_or_a_count_is_theirs():
    view = shown("plan", HERDS)
    assert view.headline.startswith(f"Test {HERDS_NEEDED} herds") and "1% of herds" in view.sentence
    assert f"{31 * HERDS_NEEDED:,} animals" in view.text
    found = shown("results", HERDS, tested=300, positive=0)
    assert f"{HERDS_NEEDED - 300} more herds" in found.headline and "0 of 300 herds" in found.text
    assert "infected herds" in shown("plan", replace(HERDS, decision=None)).sentence
    assert "infected herds" in shown("intervals", HERDS).headline
    assert "subject" not in methods_view(HERDS).text.lower()
    for drawn in (found.exhibits["result"], shown("intervals", HERDS).exhibits["posterior"]):
        assert "herds" in drawn.figure["layout"]["xaxis"]["title"]["text"]


def test_the_python_of_a_herd_plan_runs(capsys):
    exec(code := python_view(HERDS).code, {})
    printed = capsys.readouterr().out
    assert "basis='both'" in code and f"n={HERDS_NEEDED}," in printed and "error_rate=" in printed


def test_freedom_with_clusters_points_to_herds():
    plan = replace(FREEDOM, design=Design(cluster_size=30, icc=0.1))
    assert any("infected herds" in said for said in shown("plan", plan).warnings)
