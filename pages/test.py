"""What the test's errors cost, and what ignoring them would conclude."""

import streamlit as st

from bayesss.dashboard.runtime.state import current_plan
from bayesss.dashboard.views import show_view
from bayesss.dashboard.widgets import slider
from bayesss.inputs.belief_forms import round_mean
from bayesss.inputs.scales import PROPORTION
from bayesss.present.test.misclassification import errors_view

plan, top = current_plan(), st.container()
likely = plan.question.planning_prevalence(round_mean(plan.prior))
with st.columns(2)[1]:  # Above the chart that it moves.
    truth = slider("If the true prevalence is", likely, PROPORTION, key="truth")
show_view(errors_view(plan, truth), top)
