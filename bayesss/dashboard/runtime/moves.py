"""Whether a run answers a slider, and how the rest of a page then makes way for the charts."""

from collections.abc import Callable
from typing import Literal

import streamlit as st

from bayesss.dashboard.runtime.turns import TURNS

Move = Literal["step", "drag"]

# About what a browser needs to take in the charts. Whatever arrives sooner is laid out first.
_HEAD_START = 0.035


def note_move(key: str, *, held: bool) -> None:
    """The slider `key` has moved, and is `held` if a drag goes on."""
    st.session_state["move"] = "drag" if held else "step", key


def take_move() -> Move | None:
    """What this run answers. Called once, as the run starts."""
    move, key = st.session_state.pop("move", (None, ""))
    st.session_state["dragging_plan"] = move == "drag" and key.startswith("plan.")
    st.session_state["head_start"] = _HEAD_START if move == "step" else 0
    return move


def let_charts_draw() -> None:
    """After a slider's step, hold back what follows the charts for a moment, once in a run."""
    if seconds := st.session_state.pop("head_start", 0):
        TURNS.sit_out(seconds)


def after_charts(key: str, compute: Callable[[], str]) -> tuple[str, bool]:
    """The result, and whether it is an old one, kept while a slider of the plan is dragged."""
    if st.session_state["dragging_plan"] and f"last.{key}" in st.session_state:
        return st.session_state[f"last.{key}"], True
    let_charts_draw()
    result = st.session_state[f"last.{key}"] = compute()
    return result, False
