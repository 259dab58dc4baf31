"""The method in brief, and the paper's tables and figures recomputed."""

import streamlit as st

from bayesss.dashboard.shell import show_screen
from bayesss.present.screens import SCREENS, Work

show_screen("method")
with st.container(key="topic-formulas"):  # The style hides it under another topic.
    st.markdown(SCREENS["method"].views["formulas"](Work()).markdown)
