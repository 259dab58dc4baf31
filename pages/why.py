"""Why the size differs from the classical one, what would help, and what a wrong prior does."""

import streamlit as st

from bayesss.dashboard.runtime.state import current_plan
from bayesss.dashboard.widgets import show_answer, show_chart, show_charts, show_table, tiles
from bayesss.planning.advice import advice
from bayesss.planning.answer import answer
from bayesss.present.plan.charts import charts_for
from bayesss.present.why.advice import assumption, diagnosis, remedies
from bayesss.present.why.steps import classical_basis, classical_headline, difference, steps_chart

plan = current_plan()
show_answer(classical_headline(plan), difference(plan), classical_basis(plan))

# Filled last, because it takes longest.
help_area = st.container()
show_chart(steps_chart(plan), key="steps")

if n := answer(plan).n:
    charts = charts_for(plan)
    st.subheader(charts.ROBUSTNESS_HEADING, anchor=False)
    with tiles():
        show_charts(charts.robustness_charts(plan, n))

if advised := advice(plan):
    with help_area:
        st.subheader("What would help", anchor=False)
        show_table(diagnosis(plan, advised), remedies(advised), assumption(advised))
