"""Passed, failed or too few: for one count, and for every row."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from bayesss import Beta, Decision, Design, Herds, Plan, Survey, analyse_table
from bayesss.cli import main
from bayesss.files.plan_file import write_plan_file
from bayesss.monitoring.analysis import analyse

FREEDOM = Plan(decision=Decision(0.01, assumed=0))  # 0.99^299 < 5% < 0.99^298.


def verdicts(plan, *counts):
    found = analyse(plan, [Survey(n, x) for n, x in counts])
    return [(each.verdict, each.more_needed) for each in found]


@pytest.mark.parametrize("basis", ["both", "error_rate", "posterior"])
@pytest.mark.parametrize("prior", [(1, 60), (12, 40)])
def test_each_side_is_concluded_by_the_basis(basis, prior):
    n, x = 120, np.arange(30)
    plan = Plan(prior=Beta(*prior), decision=Decision(0.1, assumed=0.02, basis=basis))
    belief = stats.beta(prior[0] + x, prior[1] + n - x)
    by_rate = np.array([stats.binom.cdf(x, n, 0.1), stats.binom.sf(x - 1, n, 0.1)]) <= 0.05
    by_belief = np.array([belief.cdf(0.1), belief.sf(0.1)]) > 0.95
    shown = {"both": by_rate & by_belief, "error_rate": by_rate, "posterior": by_belief}[basis]
    found = analyse(plan, [Survey(n, each) for each in x])
    expected = np.select(list(shown), ["below", "above"], "undecided")
    assert [each.conclusion for each in found] == list(expected)
    assert [each.verdict == "passed" for each in found] == list(shown[0])
    assert [each.confidence for each in found] == pytest.approx(stats.binom.sf(x, n, 0.1), abs=1e-4)


def test_a_survey_is_completed_but_never_extended():
    assert verdicts(FREEDOM, (299, 0), (298, 0), (100, 1), (299, 1), (1000, 1)) == [
        ("passed", 0),
        ("too few", 1),
        ("failed", 0),
        ("failed", 0),
        ("passed", 0),
    ]


def test_showing_above_fails_once_the_cutoff_is_out_of_reach():
    plan = Plan(decision=Decision(0.05, assumed=0.1, basis="error_rate"))
    n = plan.sample_size().n
    cutoff = int(stats.binom.isf(0.05, n, 0.05)) + 1
    assert verdicts(plan, (n - 3, cutoff - 3), (n - 3, cutoff - 4), (n, cutoff)) == [
        ("too few", 3),
        ("failed", 0),
        ("passed", 0),
    ]


@pytest.mark.parametrize("known", [{"prior": Beta(1, 5000)}, {"earlier": Survey(5000, 0)}])
def test_what_was_known_before_cannot_pass_three_animals(known):
    assert verdicts(replace(FREEDOM, **known), (3, 0)) == [("too few", 296)]


def test_each_row_is_judged_in_its_own_population(tmp_path, capsys):
    # Of 100 with 10 infected, 24 miss them all with a chance of 5.5%, and 25 with 4.8%.
    assert stats.hypergeom.pmf(0, 100, 10, 25) < 0.05 < stats.hypergeom.pmf(0, 100, 10, 24)
    plan, table = Plan(decision=Decision(0.1, assumed=0)), tmp_path / "herds.csv"
    table.write_text("tested,positive,population\n24,0,100\n25,0,100\n25,0,\n5,9,\n")
    (tmp_path / "plan.json").write_bytes(write_plan_file(plan))
    assert main(["batch", str(table), "--plan", str(tmp_path / "plan.json")]) == 0
    printed = pd.read_csv(io.StringIO(capsys.readouterr().out), dtype=str, keep_default_na=False)
    assert list(printed["verdict"]) == ["too few", "passed", "too few", ""]
    assert list(printed["more_needed"]) == ["1", "0", "4", ""]  # 0.9^29 < 5% < 0.9^28.
    assert list(analyse_table(table, plan)["more_needed"].dropna()) == [1, 0, 4]


def test_herds_conflict_with_the_accuracy_of_a_herd_and_not_of_an_animal():
    plan = Plan(sensitivity=0.6, specificity=0.99, design=Design(herds=Herds(30, within=0.3)))
    few, many = analyse(plan, [Survey(100, 10), Survey(100, 95)])
    (conflict,) = few.conflicts
    assert conflict.cause == "specificity" and not many.conflicts
    assert conflict.chance == pytest.approx(stats.binom.cdf(10, 100, 1 - 0.99**30))
