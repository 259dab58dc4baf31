"""A chart as plain data, with the palette and the parts that all charts are made of.

Figures are plotly.js specifications in plain dicts: building `plotly.graph_objects` would take
longer than computing what they show. Axes carry percentages, so the builders take them too.
"""

import html
import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
_LABEL_HEIGHT = 20
LOG_SCALE = " (log scale)"


@dataclass(frozen=True)
class Chart:
    """A figure, a `title` that states its finding, and a `caption` on how to read it.

    Title and caption are plain text. Without `data`, the table lists the points of the traces,
    under the titles of the axes.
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
        layout = self.figure["layout"]
        x, y = (
            layout[name]["title"]["text"].removesuffix(LOG_SCALE) for name in ("xaxis", "yaxis")
        )
        legend = layout["legend"].get("title", {}).get("text", "")
        rows = [row for trace in self.figure["data"] for row in _rows(trace, legend)]
        return pd.DataFrame(rows, columns=["Series", x, y])


def _rows(trace: Spec, legend: str) -> Iterator[tuple[str, float, float | None]]:
    if "meta" in trace:
        return ((name, x, None) for name, x in zip(trace["meta"], trace["x"], strict=False))
    name = html.unescape(trace["name"])
    name = f"{legend} {name}" if legend and trace.get("showlegend", True) else name
    return ((name, x, y) for x, y in zip(trace["x"], trace["y"], strict=True))


def listed_as(trace: Spec, *names: str) -> Spec:
    """A trace whose height means nothing. The table gives its places these `names`, or omits it."""
    return trace | {"meta": list(names)}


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
    *, x: float | None = None, y: float | None = None, label: str = "", colour: str = TARGET
) -> Spec:
    """A dashed line across the whole plot, upright at `x` or level at `y`.

    `figure` writes its `label`, which may have several lines, in the margin: no curve gets there.
    """
    if y is None:
        place = {"x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1}
    else:
        place = {"y0": y, "y1": y, "xref": "paper", "x0": 0, "x1": 1}
    style = {"color": colour, "width": 1.5, "dash": "dash"}
    return {"type": "line", "line": style, "name": label, **place}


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
    shapes = list(shapes)
    levels = [each for each in shapes if each.get("name") and "xref" in each]
    uprights = [each for each in shapes if each.get("name") and "yref" in each]
    longest = max((len(row) for each in levels for row in each["name"].splitlines()), default=0)
    lift = _LABEL_HEIGHT if uprights else 0
    margin = {"l": left, "r": max(24, 12 + 8 * longest), "t": 46 + lift // 2, "b": 48}
    legend_y = 1 + lift / max(height - margin["t"] - margin["b"], lift, 1)
    base = {
        "xaxis": x,
        "yaxis": y,
        "shapes": shapes,
        "annotations": [*_level_labels(levels, y), *(_upright_label(each, x) for each in uprights)],
        "height": height,
        "margin": margin,
        "legend": {"orientation": "h", "x": 0, "y": legend_y, "yanchor": "bottom"},
        "font": {"size": 14},
        "hoverlabel": {"namelength": -1},
        "paper_bgcolor": _CLEAR,
        "plot_bgcolor": _CLEAR,
    }
    return {"data": list(traces), "layout": base | layout}


def _level_labels(rules: Sequence[Spec], y: Spec) -> list[Spec]:
    """Right of the plot. Two that are close lean away from each other."""
    low, high = y.get("range", (-math.inf, math.inf))
    close = len(rules) == 2 and abs(rules[0]["y0"] - rules[1]["y0"]) < (high - low) / 5
    anchors = ["top", "bottom"] if close else ["middle"] * len(rules)
    place = {"xref": "paper", "x": 1, "xanchor": "left", "xshift": 3, "align": "left"}
    return [
        _label(each, y=each["y0"], yanchor=anchor, **place)
        for each, anchor in zip(sorted(rules, key=lambda each: each["y0"]), anchors, strict=True)
    ]


def _upright_label(upright: Spec, x: Spec) -> Spec:
    at = math.log10(upright["x0"]) if x.get("type") == "log" else upright["x0"]
    low, high = x.get("range", (-math.inf, math.inf))
    anchor = "right" if at - low > 0.9 * (high - low) else "center"  # Or the edge would cut it.
    return _label(upright, x=at, xanchor=anchor, yref="paper", y=1, yanchor="bottom")


def _label(shape: Spec, **place: Any) -> Spec:
    return {"text": plain(shape["name"]).replace("\n", "<br>"), "showarrow": False, **place}


def _scatter(x: ArrayLike, y: ArrayLike, name: str) -> Spec:
    xs, ys = np.atleast_1d(x).tolist(), np.atleast_1d(y).tolist()
    return {"type": "scatter", "x": xs, "y": ys, "name": plain(name)}
