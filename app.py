"""The dashboard. Start it with `streamlit run app.py`."""

import gc

import streamlit as st

from bayesss.dashboard import shell
from bayesss.dashboard.runtime.diskless import receive_uploads_in_memory
from bayesss.dashboard.runtime.offline import disable_address_lookups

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


disable_address_lookups()
receive_uploads_in_memory()
gc.freeze()  # Or each full collection would stall a drag to look through the libraries.
app = st.App(main, routes=shell.ROUTES)
