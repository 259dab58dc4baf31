"""One finished survey: its true prevalence, and the round after it."""

import streamlit as st

from bayesss.dashboard.results.next_round import offer_evidence, offer_forecast
from bayesss.dashboard.results.result_input import result_input
from bayesss.dashboard.runtime.state import current_plan
from bayesss.dashboard.views import show_view
from bayesss.dashboard.widgets import show_answer, show_chart, slider
from bayesss.inputs.ranges import THRESHOLD
from bayesss.inputs.scales import percentage
from bayesss.monitoring.analysis import analyse
from bayesss.present.questions.words import plan_words
from bayesss.present.results import words
from bayesss.present.results.charts import result_chart

plan = current_plan()
counts, limit = st.columns([3, 2], gap="large", vertical_alignment="bottom")
with counts:
    survey = result_input(plan.design)
with limit:
    first = next(iter(plan_words(plan).marks().values()), 0.1)
    threshold = slider("Threshold of concern", first, percentage(THRESHOLD), key="result.threshold")

if survey is None:
    show_answer("What did the survey find?", words.INVITATION)
    st.page_link("pages/strata.py", label="Many regions or herds? Bring a table →")
else:
    (found,) = analyse(plan, [survey])
    show_view(words.result_view(plan, found))
    left, right = st.columns(2, gap="large")
    with left:
        show_chart(result_chart(plan, found, threshold), key="result")
    with right.container(gap="xsmall"):
        offer_forecast(plan, survey)
        st.space("xsmall")
        offer_evidence(plan, survey)
