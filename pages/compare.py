"""Pinned scenarios side by side."""

import streamlit as st

from bayesss.dashboard.controls.saved import pin_controls, save_button
from bayesss.dashboard.runtime.state import current_plan, pinned_plans
from bayesss.dashboard.views import show_view
from bayesss.present.report.compare import compare_view

top = st.container()
pin_controls()
with st.container(key="prose"):
    show_view(compare_view(current_plan(), pinned_plans()), top)

if pinned_plans():
    with st.container(horizontal=True, vertical_alignment="center"):
        save_button()
        st.caption("Pins last until this tab is closed or reloaded. The plan file keeps them.")
