"""Odd results under odd plans end in numbers or a reason, in every output."""

import random
import re

import pytest

from bayesss import Beta, Design, Loss, Pert, Uniform
from bayesss.files.csv_out import csv_text
from bayesss.files.table import read_table
from bayesss.inputs.target import Decision, Target
from bayesss.monitoring.rows import analyse_rows
from bayesss.planning.plan import Plan
from bayesss.present.results import words
from bayesss.present.results.charts import result_chart
from bayesss.present.rows.report import report_views
from bayesss.present.rows.tables import reading_table, results_table

SURVEYS = [(1, 0), (1, 1), (12, 12), (150, 0), (151, 6), (7447, 10), (10**7, 0), (10**7, 5 * 10**6)]
CHOICES = {
    "prior": [
        Beta(1, 1),
        Beta(0.05, 0.05),
        Beta(1, 9999),
        Beta(4000, 3000),
        Uniform(0.1, 0.3),
        0.2,
    ],
    "sensitivity": [1.0, 1.0, 0.6, Pert(0.6, 1, 1)],
    "specificity": [1.0, 1.0, 0.927, Beta(400, 3)],
    "loss": [Loss(), Loss("constant", 100), Loss("linear", 0.01), Loss("quadratic", 2)],
    "target": [Target(), Target("alc", 0.001, 0.9999), Target("assurance", 0.3, 0.5)],
    "design": [
        Design(),
        Design(pool_size=20, dropout=0.2),
        Design(cluster_size=30, icc=0.3),
        Design(population=150),
    ],
    "decision": [None, Decision(0.01, 0)],
}


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(12))
def test_every_row_has_numbers_or_a_reason(seed):
    generator = random.Random(seed)
    plan = Plan(**{name: generator.choice(values) for name, values in CHOICES.items()})
    table = read_table("n,x\n" + "\n".join(f"{n},{x}" for n, x in generator.sample(SURVEYS, 4)))
    batch = analyse_rows(plan, table.strata, use=generator.choice(["forecast", "evidence"]))

    rows = results_table(table, batch)
    assert (rows["next_n"].notna() | (rows["note"] != "")).all()
    shown = [csv_text(reading_table(batch, notes=True))]
    charts = list(report_views(table, batch)[0].exhibits.values())
    for found in filter(None, (result.analysis for result in batch.results)):
        assert 0 <= found.lower <= found.upper <= 1
        assert 0 <= found.estimate <= 1
        shown += [words.result_sentence(plan, found), *words.result_details(plan, found)]
        charts.append(result_chart(plan, found, 0.1))
    shown += [f"{chart.title} {csv_text(chart.table())}" for chart in charts]
    assert not re.search(r"\b(nan|inf)\b", " ".join(shown), re.IGNORECASE)
