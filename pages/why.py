"""Why the size differs from the classical one, what would help, and what a wrong prior does."""

import streamlit as st

from bayesss.dashboard.runtime.state import current_plan
from bayesss.dashboard.views import show_exhibits, show_view
from bayesss.present.why.steps import robustness_view, why_view

plan = current_plan()
with show_view(why_view(plan)):
    if (robustness := robustness_view(plan)).exhibits:
        st.subheader(robustness.headline, anchor=False)
        show_exhibits(robustness)
