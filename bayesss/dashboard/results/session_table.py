"""Streamlit's copy of the table that a tab holds. A new table is proposed to the tab."""

import base64
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import streamlit as st

from bayesss.dashboard.document.document import read_document
from bayesss.dashboard.document.table import Source, pack
from bayesss.dashboard.render.html import parts
from bayesss.dashboard.runtime.component import mount
from bayesss.dashboard.runtime.tables import Loaded, loaded
from bayesss.files.table.grid import MAX_BYTES
from bayesss.files.table.options import quoted
from bayesss.inputs.ranges import InputError
from bayesss.present.screens import Work


@dataclass
class SessionTable:
    """The table in use, and the last one that was refused or raised a question."""

    owner: str = field(default_factory=lambda: uuid4().hex)
    loaded: Loaded | None = None
    refused: tuple[Source, InputError] | None = None
    proposal: dict[str, str] | None = None
    attempts: int = 0

    def load(self, source: Source) -> None:
        self.attempts += 1
        packed = pack(source)
        try:
            self.loaded = loaded(packed, self.owner)
        except InputError as error:
            self.refused = (source, error.with_traceback(None))
        else:
            self.refused = None
            self.proposal = {"serial": uuid4().hex, "id": self.loaded.id, "text": packed}

    def follow(self, held: dict[str, str]) -> None:
        """Take over the tab's table, unless the tab has yet to take over ours."""
        if self.proposal and self.proposal["serial"] != held.get("taken"):
            return
        before, self.proposal = self.loaded, None
        self.loaded = loaded(held["table"], self.owner) if held["table"] else None
        if self.loaded is not before:
            self.refused = None

    def key(self, name: str) -> str:
        """A widget key that changes with every attempt, which empties the widget."""
        return f"table.{name}.{self.attempts}"


def session_table() -> SessionTable:
    session: SessionTable = st.session_state.setdefault("table", SessionTable())
    return session


def join_tab() -> Work | None:
    """The tab's work while it shows the table. This also draws the buttons that the tab handles."""
    session = session_table()
    listening: dict[str, Any] = {"on_held_change": lambda: None, "on_upload_change": lambda: None}
    tab = mount("table", {"proposal": session.proposal}, width="content", **listening)
    held = tab.held or {"work": "", "table": ""}
    # First, so that a table that cannot be read any more can still be removed.
    tools = parts.table_tools(held["table"], MAX_BYTES)
    mount("drawn", {"html": tools}, key="tools", width="content")
    if tab.upload:
        session.load(Source(quoted(tab.upload["name"]), base64.b64decode(tab.upload["text"])))
        st.rerun()
    if tab.held:
        session.follow(held)
    return read_document(held["work"]).work if held["work"] else None
