"""What one result would say, and how its interval is found."""

import streamlit as st

from bayesss.dashboard.controls.outcome_editor import edit_outcome
from bayesss.dashboard.runtime.state import current_plan
from bayesss.dashboard.views import show_view
from bayesss.files.csv_out import csv_bytes
from bayesss.monitoring.outcome import MOST_DOWNLOADED, downloaded_outcomes
from bayesss.present.intervals.posterior_charts import outcome_view

outcome = edit_outcome(current_plan())
show_view(outcome_view(outcome))
st.download_button(
    "Every result as CSV" if outcome.n <= MOST_DOWNLOADED else "More results as CSV",
    lambda: csv_bytes(outcome.others(downloaded_outcomes(outcome))),
    "outcomes.csv",
    "text/csv",
    on_click="ignore",
)
