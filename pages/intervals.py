"""What one result would say, and how its interval is found."""

import streamlit as st

from bayesss.dashboard.controls.outcome_editor import edit_outcome
from bayesss.dashboard.runtime.state import current_plan
from bayesss.dashboard.widgets import show_answer, show_charts, show_problem, show_slow_table, tiles
from bayesss.files.csv_out import csv_bytes
from bayesss.monitoring.outcome import MOST_DOWNLOADED, downloaded_outcomes
from bayesss.present.intervals.optimum_charts import balance_chart, cost_chart
from bayesss.present.intervals.posterior_charts import (
    coverage_chart,
    outcome_headline,
    outcome_sentence,
    outcome_table,
    outcome_tail_note,
    posterior_chart,
)

outcome = edit_outcome(current_plan())

with st.container(gap="xsmall"):
    show_answer(outcome_headline(outcome), outcome_sentence(outcome))
    if note := outcome_tail_note(outcome):
        show_problem(note, "note")

with tiles():
    show_charts(
        {
            "posterior": posterior_chart(outcome),
            "coverage_by_width": coverage_chart(outcome),
            "balance": balance_chart(outcome),
            "expected_cost": cost_chart(outcome),
        }
    )

show_slow_table(
    "What other results would give",
    lambda: outcome_table(outcome),
    "ACC and ALC weigh every possible result by its chance. A large survey lists only some.",
    key="outcomes",
)
st.download_button(
    "Every result as CSV" if outcome.n <= MOST_DOWNLOADED else "More results as CSV",
    lambda: csv_bytes(outcome.others(downloaded_outcomes(outcome))),
    "outcomes.csv",
    "text/csv",
    on_click="ignore",
)
