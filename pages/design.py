"""Real surveys: clusters, pools, small populations, dropout, budgets and threshold decisions."""

import streamlit as st

from bayesss.dashboard.controls.fields import page_controls
from bayesss.dashboard.runtime.state import current_plan, entries, load_plan
from bayesss.dashboard.views import show_view
from bayesss.dashboard.widgets import choice
from bayesss.planning.budget import best_for_budget, within_budget
from bayesss.planning.costs import priced
from bayesss.planning.groupings import grouping
from bayesss.planning.options import cheapest
from bayesss.present.design.topics import TOPICS, design_view, topics_in_use

plan = current_plan()
topic = choice(
    "Topic",
    entries().setdefault("design.topic", [*topics_in_use(plan), *TOPICS][0]),
    {key: topic.title for key, topic in TOPICS.items()},
    key="design.topic",
    widget=st.segmented_control,
    required=True,
    label_visibility="collapsed",
)
with st.container(gap="xsmall"):
    page_controls(*TOPICS[topic].fields)

top = st.container(gap="xsmall")
show_view(design_view(plan, topic), top)

if topic == "costs" and priced(plan.costs):
    vary, offers = grouping(plan), top.container(horizontal=True)
    if vary and (best := cheapest(plan, vary)) and best.design != plan.design:
        label = f"Use the cheapest {vary.replace('_', ' ')}"
        offers.button(label, on_click=load_plan, args=(best.plan,))
    if plan.costs.budget and (bought := best_for_budget(plan, vary)).n:
        offers.button(
            "Fit the plan to the budget",
            on_click=lambda: load_plan(within_budget(bought)),
            disabled=(bought.design, bought.n) == (plan.design, plan.sample_size().n),
        )
