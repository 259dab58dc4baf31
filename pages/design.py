"""Real surveys: clusters, pools, small populations, dropout, budgets and threshold decisions."""

import streamlit as st

from bayesss.dashboard.controls.design_controls import edit_costs, edit_decision, edit_design_fields
from bayesss.dashboard.runtime.state import current_plan, entries, load_plan
from bayesss.dashboard.widgets import (
    choice,
    show_answer,
    show_chart,
    show_problem,
    show_table,
    tiles,
)
from bayesss.inputs.ranges import InputError
from bayesss.planning.answer import answer
from bayesss.planning.budget import best_for_budget, within_budget
from bayesss.planning.costs import priced
from bayesss.planning.groupings import grouping
from bayesss.planning.options import cheapest
from bayesss.present.common.chart import Chart
from bayesss.present.common.finding import Finding
from bayesss.present.design.topics import TOPICS, topics_in_use

DESIGN_FIELDS = {
    "Clusters": ("cluster_size", "icc"),
    "Pools": ("pool_size",),
    "Small population": ("population",),
    "Dropout": ("dropout",),
}

plan = current_plan()
first = entries().setdefault("design.topic", next(iter(topics_in_use(plan)), "Clusters"))
names = {title: title for title in TOPICS}
topic = choice(
    "Topic",
    first,
    names,
    key="design.topic",
    widget=st.segmented_control,
    required=True,
    label_visibility="collapsed",
)

with st.container(gap="xsmall"):
    if topic == "Cost and budget":
        plan = edit_costs(plan)
    elif topic == "Threshold decision":
        plan = edit_decision(plan)
    else:
        edit_design_fields(plan, *DESIGN_FIELDS[topic])

try:
    finding = TOPICS[topic].finding(plan)
except InputError as error:
    finding = Finding("Not with this design", str(error))

with st.container(gap="xsmall"):
    show_answer(finding.headline, finding.sentence, *finding.details)
    for warning in finding.warnings:
        show_problem(warning, "warning")

    if topic == "Cost and budget" and priced(plan.costs):
        vary, offers = grouping(plan), st.container(horizontal=True)
        if vary and (best := cheapest(plan, vary)) and best.design != plan.design:
            label = f"Use the cheapest {vary.replace('_', ' ')}"
            offers.button(label, on_click=load_plan, args=(best.plan,))
        if plan.costs.budget and (bought := best_for_budget(plan, vary)).n:
            offers.button(
                "Fit the plan to the budget",
                on_click=lambda: load_plan(within_budget(bought)),
                disabled=(bought.design, bought.n) == (plan.design, answer(plan).n),
            )

with tiles():
    for key, exhibit in finding.exhibits.items():
        if isinstance(exhibit, Chart):
            show_chart(exhibit, key=key)
        else:
            show_table(exhibit.title, exhibit.columns, exhibit.caption)
