"""A finished survey, as one count or as a table, and the round after it."""

import streamlit as st

from bayesss.dashboard.results.table_page import show_table_of_results
from bayesss.dashboard.shell import show_screen

show_screen("results")
with st.container(key="topic-table", gap="xsmall"):  # The style hides it under another topic.
    show_table_of_results()
