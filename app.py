"""The dashboard. Start it with `streamlit run app.py`."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st

from bayesss.dashboard import shell
from bayesss.dashboard.runtime.patches import keep_server_offline, send_replies_at_once
from bayesss.dashboard.runtime.workers import WORKERS


def main() -> None:
    shell.run()


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    WORKERS.start()
    yield


keep_server_offline()
send_replies_at_once()
gc.freeze()  # Or each full collection would stall a drag to look through the libraries.
app = st.App(main, routes=shell.ROUTES, lifespan=lifespan)
