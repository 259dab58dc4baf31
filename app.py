"""The dashboard. Start it with `streamlit run app.py`."""

import gc

import streamlit as st

from bayesss.dashboard import shell
from bayesss.dashboard.runtime.patches import keep_server_offline_and_diskless

PAGES = {
    "plan": "Plan",
    "intervals": "Intervals",
    "test": "Test",
    "why": "Why",
    "design": "Design",
    "results": "Results",
    "strata": "Many results",
    "compare": "Compare",
    "report": "Report",
    "method": "Method",
}


def main() -> None:
    shell.run(PAGES)


keep_server_offline_and_diskless()
gc.freeze()  # Or each full collection would stall a drag to look through the libraries.
app = st.App(main, routes=shell.ROUTES)
