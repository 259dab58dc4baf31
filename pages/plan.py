"""How many to test, and what that buys."""

import streamlit as st

from bayesss.dashboard.controls.outcome_editor import edit_size
from bayesss.dashboard.runtime.state import current_plan
from bayesss.dashboard.views import show_view
from bayesss.dashboard.widgets import show_table
from bayesss.present.common.sizes import unit
from bayesss.present.plan.answer import plan_view, size_table

plan, top = current_plan(), st.container(gap="xsmall")
exhibits = show_view(plan_view(plan), top)
if plan.sample_size().n is None:
    top.page_link("pages/why.py", label="See why, and what would help →")

with exhibits.container(gap="xsmall"):
    n = edit_size(f"What do I get for this many {unit(plan.design)}s?", plan, key="try_size")
    show_table(**vars(size_table(plan, n)))
