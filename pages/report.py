"""What the meeting takes away: a report, a plan file, a link, a methods paragraph and Python."""

import streamlit as st

from bayesss.dashboard.controls.saved import open_controls, save_button
from bayesss.dashboard.results.rows import strata_sections
from bayesss.dashboard.runtime.state import current_plan, pinned_plans
from bayesss.dashboard.widgets import show_answer
from bayesss.present.plan.answer import headline
from bayesss.present.report.methods import methods_view, python_view
from bayesss.present.report.plan_report import plan_report

plan, pinned = current_plan(), dict(pinned_plans())

show_answer(
    headline(plan, plan.sample_size()),
    "The report holds this answer, every assumption and the charts. It opens offline and prints.",
    "The plan file also keeps the pinned scenarios. To share the plan alone, copy the address "
    "from the browser's address bar.",
)
strata = strata_sections(plan)
with st.container(horizontal=True):
    st.download_button(
        "Download report",
        lambda: plan_report(plan, pinned, strata),
        "sample-size-report.html",
        "text/html",
        type="primary",
        on_click="ignore",
    )
    save_button()
with st.container():
    open_controls()

methods, python = methods_view(plan), python_view(plan)
st.subheader(methods.headline, anchor=False)
st.text(methods.text)
st.subheader(python.headline, anchor=False)
st.code(python.code)
