"""What the meeting takes away: a report, a plan file, a link, a methods paragraph and Python."""

import streamlit as st

from bayesss.dashboard.controls.saved import open_controls, save_button
from bayesss.dashboard.results.rows import strata_sections
from bayesss.dashboard.runtime.state import current_plan, pinned_plans
from bayesss.dashboard.widgets import show_answer
from bayesss.planning.answer import answer
from bayesss.present.plan.answer import headline
from bayesss.present.report.methods import methods_paragraph
from bayesss.present.report.plan_report import plan_report
from bayesss.present.report.python_lines import python_lines

plan, pinned = current_plan(), dict(pinned_plans())

show_answer(
    headline(plan, answer(plan)),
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

st.subheader("Methods paragraph for the protocol", anchor=False)
st.text(methods_paragraph(plan))

st.subheader("The same result in Python", anchor=False)
st.code(python_lines(plan))
