"""Pinned scenarios side by side."""

import streamlit as st

from bayesss.dashboard.controls.saved import pin_controls, save_button
from bayesss.dashboard.runtime.state import current_plan, pinned_plans
from bayesss.dashboard.widgets import show_answer, show_chart, show_table, tiles
from bayesss.planning.scenarios import MAX_SCENARIOS
from bayesss.present.report.compare import (
    compare_charts,
    compare_headline,
    compare_table,
    with_current,
)

scenarios = with_current(pinned_plans(), current_plan())
several = len(scenarios) > 1

show_answer(
    compare_headline(scenarios) if several else "Compare scenarios",
    f"Pin the plan, change it in the sidebar, and pin it again: up to {MAX_SCENARIOS} scenarios.",
)
pin_controls()

if several:
    with st.container(key="prose"):
        show_table("What each needs, and what differs", compare_table(scenarios))
    with tiles():
        for criterion, chart in compare_charts(scenarios).items():
            show_chart(chart, key=f"compare_{criterion}")

if pinned_plans():
    with st.container(horizontal=True, vertical_alignment="center"):
        save_button()
        st.caption("Pins last until this tab is closed or reloaded. The plan file keeps them.")
