"""Changing the loaded table on the page."""

from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from bayesss.dashboard.document.table import Source
from bayesss.dashboard.results.session_table import session_table
from bayesss.dashboard.runtime.tables import Loaded
from bayesss.files.table.columns import MEANINGS, REQUIRED
from bayesss.files.table.options import NO_COLUMN

_ROW = "\u200brow"  # Invisibly different from a user's own column "row".


def table_editor(loaded: Loaded) -> None:
    """Change cells, add or delete rows, and say which column is which."""
    session, table = session_table(), loaded.table
    names = list(table.cells.columns)
    # Keyed by the table alone, the browser keeps unapplied edits through a lost connection.
    with st.form(f"edit.{loaded.id}", border=False):
        with st.container(horizontal=True, vertical_alignment="center"):
            apply = st.form_submit_button("Apply changes", type="primary")
            st.caption("Edits count, and are kept through a reload, once they are applied.")
        edited = st.data_editor(
            table.cells.astype("str").rename_axis(_ROW).reset_index(),
            num_rows="dynamic",
            hide_index=True,
            disabled=[_ROW],
            key=f"cells.{loaded.id}",
        )
        chosen: dict[str, Any] = {}
        for place, role in zip(st.columns(len(MEANINGS)), MEANINGS, strict=True):
            offered = names if role in REQUIRED else [NO_COLUMN, *names]
            index = offered.index(table.roles.get(role, NO_COLUMN))
            chosen[role] = place.selectbox(role.replace("_", " ").capitalize(), offered, index)
        chosen["label"] = tuple(st.multiselect("Labels", names, table.labels))
        if apply:
            rows = _edited_rows(edited, max(table.cells.index))
            content = replace(loaded.grid, rows={0: names} | rows, separator=None)
            options = replace(loaded.options, **chosen)
            session.load(Source("the edited table", content, options))
            st.rerun()


def _edited_rows(edited: pd.DataFrame, last: int) -> dict[int, list[str]]:
    """Old rows keep their numbers, and new ones are numbered on from `last`."""
    rows = {}
    for number, *cells in edited.itertuples(index=False):
        texts = ["" if pd.isna(cell) else str(cell).strip() for cell in cells]
        if pd.isna(number):
            number = last = last + 1
        if any(texts):
            rows[int(number)] = texts
    return rows
