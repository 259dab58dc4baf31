"""Live widgets: a slider that reports during a drag, and a chart that redraws in place.

`slider`, `choice` and `switch` are for what is no part of the plan. Each shows the `value` it is
given until the user sets it, and from then on the user's entry, until `state.forget` drops it.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar

import plotly
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bayesss.dashboard.runtime.state import entries
from bayesss.files.csv_out import csv_bytes
from bayesss.inputs.scales import OffScale, Scale, stops
from bayesss.present.common.chart import Chart
from bayesss.present.common.html import macros
from bayesss.present.common.numbers import points

T = TypeVar("T")

STATIC = Path(__file__).with_name("static")
PLOTLY_SCRIPT = f"plotly-{plotly.__version__}.min.js"


def component(name: str) -> Callable[..., Any]:
    """The component whose script is static/`name`.js."""
    script = (STATIC / f"{name}.js").read_text(encoding="utf-8")
    return st.components.v2.component(f"bayesss_{name}", js=script, isolate_styles=False)


_slider, _chart = component("slider"), component("chart")


def bound_slider(
    label: str,
    value: float,
    scale: Scale,
    *,
    key: str,
    typed: str | None,
    receive: Callable[[str], None],
    note: str | Callable[[float], str] = "",
    group: str = "",
) -> float:
    """A slider with a box, which passes its text to `receive`. Returns the value that it shows.

    That is what was `typed`, if it can be read, and otherwise `value`. `note` stands below it.
    `group` tells a screen reader which of several sliders with the same label this is.
    """

    def report() -> None:
        move = st.session_state[key]["move"]
        entries()[f"serial.{key}"] = move["serial"]
        receive(move["text"])

    text, problem = scale.text(value) if typed is None else typed, ""
    try:
        value = value if typed is None else scale.read(typed)
    except OffScale as error:
        problem = f"{error} Still using {scale.text(value)}."
    data = {
        "label": label,
        "name": f"{group}: {label}" if group else label,
        "text": text,
        "unit": f"points (±{points(value / 2)})" if scale.unit == "points" else scale.unit,
        "stops": stops(scale),
        "note": note(value) if callable(note) else note,
        "problem": problem,
        "serial": entries().get(f"serial.{key}"),
    }
    _slider(key=key, data=data, on_move_change=report)
    return value


def slider(label: str, value: float, scale: Scale, *, key: str, **options: Any) -> float:
    kept, typed = entries().get(key, (value, None))

    def receive(text: str) -> None:
        entries()[key] = kept, text
        with suppress(OffScale):
            entries()[key] = scale.read(text), None

    return bound_slider(label, kept, scale, key=key, typed=typed, receive=receive, **options)


def bound(
    widget: Callable[..., Any],
    label: str,
    value: Any,
    *,
    key: str,
    receive: Callable[[Any], None],
    **options: Any,
) -> Any:
    """One of Streamlit's own widgets, which shows `value` and passes a change to `receive`."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return widget(label, key=key, on_change=lambda: receive(st.session_state[key]), **options)


def choice(
    label: str,
    value: T,
    names: Mapping[T, str],
    *,
    key: str,
    widget: Callable[..., Any] = st.selectbox,
    **options: Any,
) -> T:
    """One of `names`' keys, picked with a selectbox or another `widget` that takes options."""
    return _remembered(
        widget, label, value, key, options=list(names), format_func=names.get, **options
    )


def switch(label: str, value: bool, *, key: str, **options: Any) -> bool:
    return bool(_remembered(st.toggle, label, value, key, **options))


def unfolded(label: str, *, key: str) -> DeltaGenerator | None:
    """A fold, if it is open: a closed one's controls would slow every run."""
    fold = _remembered(st.expander, label, False, key)
    return fold if fold.open else None


def _remembered(widget: Callable[..., Any], label: str, value: Any, key: str, **more: Any) -> Any:
    keep = partial(entries().__setitem__, key)
    return bound(widget, label, entries().get(key, value), key=key, receive=keep, **more)


def show_chart(chart: Chart, *, key: str) -> None:
    """Draw `chart` under its title, with a button that downloads its data as `key`.csv."""

    def request_csv() -> None:
        entries()[f"csv.{key}"] = st.session_state[key]["csv"]

    data = {
        "name": key,
        "title": chart.title,
        "caption": chart.caption,
        "figure": chart.figure_json(),
        "script": PLOTLY_SCRIPT,
    }
    # The table is built only on request, so that redraws do not pay for it.
    if request := entries().pop(f"csv.{key}", None):
        data |= {"request": request, "csv": csv_bytes(chart.table()).decode()}
    _chart(key=key, data=data, on_csv_change=request_csv)


def tiles() -> DeltaGenerator:
    """A container that lays its children out two abreast, where there is room. One a page."""
    return st.container(horizontal=True, key="tiles")


def show_answer(headline: str, sentence: str, *details: str) -> None:
    """A page's main finding, from plain text."""
    st.html(str(macros.answer(headline, sentence, details)))


def show_details(text: str) -> None:
    """Like `st.caption`, from plain text."""
    st.html(str(macros.details(text)))


def show_problem(message: str, kind: Literal["error", "warning", "note"] = "error") -> None:
    """Like `st.error`, for a message that may quote the user and so must not be Markdown."""
    st.html(str(macros.note(message, kind)))


def show_table(title: str, columns: Mapping[str, list[str]], caption: str = "") -> None:
    """A small table of plain text, far quicker to redraw than `st.dataframe`."""
    st.html(str(macros.table(title, columns, caption)))
