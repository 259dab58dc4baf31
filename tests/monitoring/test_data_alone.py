"""The neutral start, and the reading from the data alone beside a plan's own."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from bayesss import Beta, Design, Loss, Plan, Survey
from bayesss.files.table import read_table
from bayesss.monitoring.analysis import analyse
from bayesss.monitoring.outcome import Outcome
from bayesss.monitoring.rows import analyse_rows
from bayesss.planning.examples import PAPER
from bayesss.present.intervals.posterior_charts import outcome_sentence, posterior_chart
from bayesss.present.results.charts import result_chart
from bayesss.present.results.words import result_sentence
from bayesss.present.rows.forest import forest_chart, forest_entries, overview_chart
from bayesss.present.rows.report import rows_report
from bayesss.present.rows.tables import reading_table, results_table

NONE_OF_30 = Survey(30, 0)
UPPER = 1 - 0.05 ** (1 / 31)  # Of the HPD interval of Beta(1, 31): 9.2%.
POOLS = Plan(sensitivity=0.9, design=Design(pool_size=50))
OPINIONS = {
    "prior": Plan(prior=Beta(2, 10)),
    "loss": Plan(loss=Loss("linear", 3)),
    "earlier round": Plan(earlier=Survey(100, 12)),
}


def named(chart, name):
    (trace,) = (trace for trace in chart.figure["data"] if trace["name"] == name)
    return trace


@pytest.mark.parametrize("plan", [POOLS, replace(POOLS, prior=Beta(1, 1), loss=Loss("linear"))])
def test_pools_are_read_under_a_prior_that_follows_their_size(plan):
    p = np.linspace(0, 1, 200_001)
    density = stats.beta(1, 50).pdf(p) * stats.binom.pmf(20, 30, 0.9 * (1 - (1 - p) ** 50))
    order = np.argsort(-density)
    inside = p[order[density[order].cumsum() <= 0.95 * density.sum()]]
    (found,) = analyse(plan, [Survey(30, 20)])
    reading = found.alone or found
    assert (reading.lower, reading.upper) == pytest.approx((inside.min(), inside.max()), abs=5e-5)
    assert (round(reading.lower, 3), round(reading.upper, 3)) == (0.014, 0.042)


def test_no_result_conflicts_with_the_neutral_prior_of_pools():
    plan, surveys = Plan(design=Design(pool_size=50)), [Survey(300, x) for x in (0, 297, 300)]
    assert [found.conflicts for found in analyse(plan, surveys)] == [(), (), ()]
    (found,) = analyse(replace(plan, prior=Beta(1, 5000)), [Survey(300, 300)])
    assert [conflict.cause for conflict in found.conflicts] == ["prior"]


@pytest.mark.parametrize("opinion", OPINIONS)
def test_each_opinion_is_named_beside_the_data_alone(opinion):
    plan = OPINIONS[opinion]
    (found,) = analyse(plan, [NONE_OF_30])
    alone, outcome = found.alone, Outcome(plan, 30, 0)
    assert (alone.estimate, alone.lower, alone.upper) == pytest.approx((0, 0, UPPER), abs=1e-6)
    for said in (result_sentence(plan, found), outcome_sentence(outcome)):
        beside = said.partition("data alone")[2]
        assert "0% to 9.2%" in beside
        assert [name for name in OPINIONS if name in beside] == [opinion]
    drawn = result_chart(plan, found, 0.1)
    assert f"{0.9**31:.1%}" in drawn.title
    for chart in (drawn, posterior_chart(outcome)):
        assert named(chart, "Data alone")["x"] == pytest.approx([0, 100 * UPPER], abs=1e-4)


@pytest.mark.parametrize("plan", [Plan(), Plan(prior=Beta(1, 1), expect=Survey(9, 1)), POOLS])
def test_a_neutral_plan_is_not_read_twice(plan):
    table = read_table("n,x\n30,0")
    batch = analyse_rows(plan, table.strata)
    assert analyse(plan, [NONE_OF_30])[0].alone is None
    shown = [*results_table(table, batch), *reading_table(batch)]
    assert "alone" not in " ".join([*shown, outcome_sentence(Outcome(plan, 30, 0))])


def test_tables_charts_and_the_report_hold_the_data_alone():
    table = read_table("n,x,sensitivity\n30,0,\n12,12,\n5,6,\n2000,200,0.5")
    batch = analyse_rows(PAPER, table.strata)
    rows = results_table(table, batch)
    assert rows["upper_data_alone"][0] == pytest.approx(UPPER, abs=1e-6)
    assert rows["lower_data_alone"][1] == pytest.approx(0.05 ** (1 / 13), abs=1e-6)
    assert np.isnan(rows["estimate_data_alone"][2])
    assert rows["estimate_data_alone"][3] == pytest.approx(0.1 / 0.5, abs=1e-4)  # Its own test.
    assert reading_table(batch)["Data alone"][0] == "0% (0% to 9.2%)"
    assert "<td>0% (0% to 9.2%)</td>" in rows_report(table, batch)
    forest = forest_chart(batch, forest_entries(batch))
    assert named(forest, "Data alone")["x"][:2] == pytest.approx([0, 100 * UPPER], abs=1e-4)
    assert forest.table()["Data alone: upper (%)"][0] == pytest.approx(100 * UPPER, abs=1e-4)
    assert named(overview_chart(batch), "Data alone")["x"] == pytest.approx([100, 20, 0], abs=0.01)
