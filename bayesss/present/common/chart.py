"""A chart as plain data, with the palette and the parts that all charts are made of.

Figures are plotly.js specifications in plain dicts: building `plotly.graph_objects` would take
longer than computing what they show. Axes carry percentages, so the builders take them too.
"""

import html
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from bayesss.planning.curves import round_up
from bayesss.present.common.numbers import points

if TYPE_CHECKING:
    import pandas as pd

Spec = dict[str, Any]

# Okabe and Ito's colour-blind-safe hues, with a blue that reads on light and on dark.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = SERIES = (
    "#1f7fc4",
    "#e69f00",
    "#009e73",
    "#d55e00",
    "#cc79a7",
    "#56b4e9",
)
GREY = "#858b94"
PLAN = BLUE  # The current plan and its loss-optimal interval.
BASELINE = ORANGE  # What it is compared with: equal costs, HPD, the classical size, raw data.
PRIOR = PURPLE
TARGET = GREY
LIMIT = RED  # What cannot be passed, or goes wrong.
OTHERS = (BASELINE, GREEN, SKY, PURPLE)  # Curves beside the plan's own.

_GRID = "rgba(133,139,148,0.2)"
_CLEAR = "rgba(0,0,0,0)"


@dataclass(frozen=True)
class Chart:
    """A figure, a `title` that states its finding, and a `caption` on how to read it.

    Title and caption are plain text. Without `data`, the table lists the points of the traces.
    """

    title: str
    figure: Spec
    caption: str = ""
    data: "pd.DataFrame | Mapping[str, Any] | None" = None

    def figure_json(self) -> str:
        from plotly.utils import PlotlyJSONEncoder  # Late, like pandas: sentences need neither.

        return json.dumps(self.figure, cls=PlotlyJSONEncoder)

    def table(self) -> "pd.DataFrame":
        import pandas as pd

        if self.data is not None:
            return pd.DataFrame(self.data)
        x, y = (self.figure["layout"][name]["title"]["text"] for name in ("xaxis", "yaxis"))
        rows = [
            (html.unescape(trace.get("name", "")), *point)
            for trace in self.figure["data"]
            for point in zip(trace["x"], trace["y"], strict=True)
        ]
        return pd.DataFrame(rows, columns=["Series", x, y])


def plain(text: str) -> str:
    """A user's text, such that Plotly reads no markup in it."""
    return html.escape(text, quote=False)


def tint(colour: str, opacity: float = 0.25) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def line(
    x: ArrayLike,
    y: ArrayLike,
    name: str,
    colour: str = PLAN,
    *,
    width: float = 3,
    dash: str = "solid",
    smooth: bool = False,
    **more: Any,
) -> Spec:
    """A curve. `more` are further attributes of a Plotly scatter trace."""
    shape = "spline" if smooth else "linear"
    style = {"color": colour, "width": width, "dash": dash, "shape": shape, "simplify": False}
    return _scatter(x, y, name) | {"mode": "lines", "line": style} | more


def dots(
    x: ArrayLike,
    y: ArrayLike,
    name: str,
    colour: str = PLAN,
    *,
    size: float = 12,
    symbol: str = "circle",
    **more: Any,
) -> Spec:
    style = {"color": colour, "size": size, "symbol": symbol}
    return _scatter(x, y, name) | {"mode": "markers", "marker": style, "cliponaxis": False} | more


def rule(
    *,
    x: float | None = None,
    y: float | None = None,
    label: str = "",
    colour: str = TARGET,
    at_end: bool = False,
) -> Spec:
    """A dashed line across the whole plot, upright at `x` or level at `y`."""
    if y is None:
        place = {"x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1}
        text = {"textposition": "end", "textangle": 0, "xanchor": "left", "yanchor": "top"}
    else:
        place = {"y0": y, "y1": y, "xref": "paper", "x0": 0, "x1": 1}
        text = {"textposition": "start", "xanchor": "left", "yanchor": "bottom"}
        text |= {"textposition": "end", "xanchor": "right"} if at_end else {}
    shape = {"type": "line", "line": {"color": colour, "width": 1.5, "dash": "dash"}, **place}
    return shape | {"label": {"text": plain(label), **text}} if label else shape


def axis(title: str, **more: Any) -> Spec:
    """An axis. `more` are further attributes of a Plotly axis."""
    # Checking each tick's label for overflow would take a sixth of a redraw.
    style = {
        "gridcolor": _GRID,
        "zeroline": False,
        "ticklabeloverflow": "allow",
        "ticklabelstandoff": 3,
    }
    return {"title": {"text": title, "font": {"size": 14}}} | style | more


def percent_axis(title: str, **more: Any) -> Spec:
    return axis(f"{title} (%)", ticksuffix="%", hoverformat=".4~r", exponentformat="none") | more


def count_axis(title: str, **more: Any) -> Spec:
    return axis(title, hoverformat=",.0f", separatethousands=True) | more


def width_axis(title: str, widest: float) -> Spec:
    """Full widths in points up to the length `widest`, each tick with its ± half."""
    step = round_up(widest / 5, (1, 2, 5))
    ticks = [round(step * i, 12) for i in range(int(widest / step + 1e-9) + 1)]
    texts = [f"{points(tick)} (±{points(tick / 2)})" if tick else "0" for tick in ticks]
    marks = {"tickvals": [100 * tick for tick in ticks], "ticktext": texts}
    return axis(f"{title} (points)", range=[0, 104 * widest], hoverformat=".3~r", **marks)


def figure(
    traces: Iterable[Spec],
    *,
    x: Spec,
    y: Spec,
    shapes: Iterable[Spec] = (),
    height: int = 340,
    **layout: Any,
) -> Spec:
    """A figure on a clear background. `layout` are further attributes of a Plotly layout."""
    # Reckoned here, because Plotly's automatic margins draw a chart twice.
    left = min(max(72, 46 + 7 * max(map(len, y.get("ticktext", ())), default=0)), 136)
    base = {
        "xaxis": x,
        "yaxis": y,
        "shapes": list(shapes),
        "height": height,
        "margin": {"l": left, "r": 24, "t": 46, "b": 48},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "font": {"size": 14},
        "hoverlabel": {"namelength": -1},
        "paper_bgcolor": _CLEAR,
        "plot_bgcolor": _CLEAR,
    }
    return {"data": list(traces), "layout": base | layout}


def _scatter(x: ArrayLike, y: ArrayLike, name: str) -> Spec:
    xs, ys = np.atleast_1d(x).tolist(), np.atleast_1d(y).tolist()
    return {"type": "scatter", "x": xs, "y": ys, "name": plain(name)}
