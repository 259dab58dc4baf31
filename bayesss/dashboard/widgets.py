"""Live widgets: a slider that reports during a drag, and a chart that redraws in place.

A control shows the `value` it is given until the user sets it. From then on it keeps the user's
entry, on every page, until `state.forget` or `state.load_plan` drops it.
"""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any, Literal, TypeVar

import plotly
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bayesss.dashboard.controls.scales import Scale, stops
from bayesss.dashboard.runtime.drawing import drawing, show_html
from bayesss.dashboard.runtime.moves import after_charts, note_move
from bayesss.dashboard.runtime.state import entries
from bayesss.files.csv_out import csv_bytes
from bayesss.present.common.chart import Chart
from bayesss.present.common.numbers import points

T = TypeVar("T")

STATIC = Path(__file__).with_name("static")
PLOTLY_SCRIPT = f"plotly-{plotly.__version__}.min.js"


def component(name: str) -> Callable[..., Any]:
    """The component whose script is static/`name`.js."""
    script = (STATIC / f"{name}.js").read_text(encoding="utf-8")
    return st.components.v2.component(f"bayesss_{name}", js=script, isolate_styles=False)


_slider, _chart = component("slider"), component("chart")


@dataclass(frozen=True)
class _Entry:
    """A slider's last allowed value, and what was typed since if that is not allowed."""

    value: float | None
    refused: str | None = None


def slider(
    label: str,
    value: float,
    scale: Scale,
    *,
    key: str,
    note: Callable[[float], str] | None = None,
    group: str = "",
) -> float:
    """A slider with a box to type in.

    `note` words the value in a line below it. `group` tells a screen reader which of several
    sliders with the same label this is.
    """
    entry: _Entry = entries().get(key, _Entry(None))

    def receive() -> None:
        move = st.session_state[key]["move"]
        entries()[f"serial.{key}"] = move["serial"]
        note_move(key, held=move["held"])
        try:
            entries()[key] = _Entry(scale.read(move["text"]))
        except ValueError:
            entries()[key] = _Entry(entry.value, refused=move["text"])

    if entry.value is not None:
        value = entry.value
    if not drawing():
        return value
    unit = f"points (±{points(value / 2)})" if scale.unit == "points" else scale.unit
    data = {
        "label": label,
        "name": f"{group}: {label}" if group else label,
        "text": scale.text(value) if entry.refused is None else entry.refused,
        "unit": unit,
        "stops": stops(scale),
        "note": note(value) if note else "",
        "problem": "" if entry.refused is None else _refusal(scale, value),
        "serial": entries().get(f"serial.{key}"),
    }
    _slider(key=key, data=data, on_move_change=receive)
    return value


def _refusal(scale: Scale, kept: float) -> str:
    kind = "a whole number" if scale.allowed.whole else "a number"
    low, high = scale.text(scale.allowed.low), scale.text(scale.allowed.high)
    return f"Type {kind} from {low} to {high}. Still using {scale.text(kept)}."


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
    picked: T = _remembered(
        widget, label, value, key, options=list(names), format_func=names.get, **options
    )
    return picked


def switch(label: str, value: bool, *, key: str, **options: Any) -> bool:
    return bool(_remembered(st.toggle, label, value, key, **options))


def unfolded(label: str, *, key: str) -> AbstractContextManager[object] | None:
    """A fold, if it is open: a closed one's controls would slow every run."""
    fold = _remembered(st.expander, label, False, key)
    if not drawing():
        return nullcontext() if fold else None
    return fold if fold.open else None


def _remembered(widget: Callable[..., Any], label: str, value: Any, key: str, **more: Any) -> Any:
    def receive() -> None:
        entries()[key] = st.session_state[key]

    value = entries().get(key, value)
    if not drawing():
        return value
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return widget(label, key=key, on_change=receive, **more)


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


def show_charts(charts: Mapping[str, Chart]) -> None:
    """Charts by key. Those that are quick to compute redraw sooner if they are sent together."""
    for key, chart in charts.items():
        show_chart(chart, key=key)


def tiles() -> DeltaGenerator:
    """A container that lays its children out two abreast, where there is room. One a page."""
    return st.container(horizontal=True, key="tiles")


def show_answer(headline: str, sentence: str, *details: str) -> None:
    """A page's main finding, from plain text."""
    st.html(
        f'<div class="answer"><h1>{escape(headline)}</h1><p>{escape(sentence)}</p>'
        f'<p class="details">{escape(" ".join(details))}</p></div>'
    )


def show_details(text: str) -> None:
    """Like `st.caption`, from plain text."""
    show_html(f'<p class="details">{escape(text)}</p>')


def show_problem(message: str, kind: Literal["error", "warning", "note"] = "error") -> None:
    """Like `st.error`, for a message that may quote the user and so must not be Markdown."""
    role = "alert" if kind == "error" else "status"
    show_html(f'<p class="problem {kind}" role="{role}">{escape(message)}</p>')


def show_table(title: str, columns: Mapping[str, list[str]], caption: str = "") -> None:
    """A small table of plain text, far quicker to redraw than `st.dataframe`."""
    st.html(_table(title, columns, caption))


def show_slow_table(
    title: str, columns: Callable[[], Mapping[str, list[str]]], caption: str = "", *, key: str
) -> None:
    """A table that waits, dimmed, for the end of a drag, so as not to hold the charts up."""
    table, stale = after_charts(key, lambda: _table(title, columns(), caption))
    st.html(f'<div aria-busy="{str(stale).lower()}">{table}</div>')


def _table(title: str, columns: Mapping[str, list[str]], caption: str) -> str:
    head = "".join(f'<th scope="col">{escape(name)}</th>' for name in columns)
    rows = "".join(
        f'<tr><th scope="row">{escape(first)}</th>'
        + "".join(f"<td>{escape(cell)}</td>" for cell in rest)
        + "</tr>"
        for first, *rest in zip(*columns.values(), strict=True)
    )
    return (
        f'<div class="figures"><table><caption>{escape(title)}</caption><thead><tr>{head}</tr>'
        f'</thead><tbody>{rows}</tbody></table><p class="details">{escape(caption)}</p></div>'
    )
