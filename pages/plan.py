"""How many to test, and what that buys."""

import streamlit as st

from bayesss.dashboard.controls.outcome_editor import edit_size
from bayesss.dashboard.runtime.state import current_plan
from bayesss.dashboard.widgets import (
    show_answer,
    show_charts,
    show_problem,
    show_slow_table,
    tiles,
)
from bayesss.planning.answer import answer
from bayesss.present.plan.answer import details, headline, sample, sentence, unit
from bayesss.present.plan.charts import charts_for
from bayesss.present.plan.cluster_warnings import cluster_warnings

plan = current_plan()
found, charts = answer(plan), charts_for(plan)

with st.container(gap="xsmall"):
    show_answer(headline(plan, found), sentence(plan, found), *details(plan, found))
    if found.n is None:
        st.page_link("pages/why.py", label="See why, and what would help →")
    for warning in cluster_warnings(plan):
        show_problem(warning, "warning")

with tiles():
    show_charts(charts.curves(plan))

    with st.container(gap="xsmall"):
        asked = edit_size(
            f"What do I get for this many {unit(plan.design)}s?", plan, key="try_size"
        )
        n = asked - asked % plan.design.cluster_size
        show_slow_table(
            f"With {sample(plan.design, n)}", lambda: charts.at_size(plan, n), key="precision"
        )

    for key, table in charts.tables(plan).items():
        show_slow_table(table.title, table.columns, table.caption, key=key)

if note := charts.note(plan):
    show_problem(note, "note")
