"""The method in brief, and the paper's tables and figures recomputed."""

from importlib.resources import files

import streamlit as st

from bayesss.dashboard.widgets import show_answer, show_chart, show_details, show_table, tiles
from bayesss.present.method.figures import paper_figures
from bayesss.present.method.tables import paper_tables

show_answer(
    "How the size is found",
    "Imagine every result that a survey could give, work out the interval that each would yield, "
    "and raise the size until those intervals are good enough.",
    "After H. P. Stüger, Asymmetric Loss Functions and Sample Size Determination: A Bayesian "
    "Approach. This page shows the paper's examples, whatever the plan in the sidebar.",
)
formulas, tables, figures = st.tabs(["The formulas", "The paper's tables", "The paper's figures"])

formulas.markdown((files("bayesss.present.method") / "method.md").read_text(encoding="utf-8"))

with tables:
    show_details("Computed here and now. A tick means that the paper prints the same value.")
    for table in paper_tables():
        show_table(**vars(table))

with figures, tiles():
    for key, chart in paper_figures().items():
        show_chart(chart, key=key)
