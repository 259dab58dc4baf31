"""Distributions of the prevalence as curves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayesss.inputs.design import Design
from bayesss.inputs.loss import Loss
from bayesss.monitoring.analysis import Reading
from bayesss.planning.curves import round_up
from bayesss.present.common import chart
from bayesss.present.common.chart import Spec
from bayesss.present.common.numbers import percent
from bayesss.present.common.sizes import of_units
from bayesss.study.posterior import Posterior
from bayesss.study.results import Interval

_CELLS = 120


@dataclass(frozen=True)
class Density:
    """Probability in % per percentage point (`heights`) at each prevalence in % (`places`)."""

    places: NDArray[np.float64]
    heights: NDArray[np.float64]

    def line(self, name: str, colour: str, **style: Any) -> Spec:
        return chart.line(self.places, self.heights, name, colour, **style)

    def shade(self, interval: Interval | Reading, colour: str) -> Spec:
        lower, upper = 100 * interval.lower, 100 * interval.upper
        inside = self.places[(self.places > lower) & (self.places < upper)]
        places = np.r_[lower, inside, upper]
        heights = np.interp(places, self.places, self.heights)
        style: Spec = {"fill": "tozeroy", "fillcolor": chart.tint(colour), "showlegend": False}
        return chart.listed_as(chart.line(places, heights, "Inside", colour, width=0, **style))


def density(posterior: Posterior, low: float, high: float, design: Design) -> Density:
    """From the mass of small cells, which stays finite where a density does not."""
    edges = np.linspace(low, high, _CELLS + 1)
    if size := design.population:  # Each cell must hold equally many of the shares possible.
        step = max(round((high - low) * size / _CELLS), 1)
        edges = (np.arange(int(low * size), high * size + step + 1, step) - 0.5) / size
    below = np.where(edges < 0, 0, posterior.cdf(edges.clip(0, 1)))
    places = ((edges[1:] + edges[:-1]) / 2).clip(0, 1)
    return Density(100 * places, np.diff(below) / np.diff(edges))


def possible_shares(shares: NDArray[np.float64], design: Design) -> NDArray[np.float64]:
    """In a finite population, the nearest shares that are whole numbers of subjects."""
    return np.rint(shares * design.population) / design.population if design.population else shares


def window(posteriors: Sequence[Posterior], marks: Sequence[float] = ()) -> tuple[float, float]:
    """Round prevalences that enclose the bulk of each posterior, and the `marks`."""
    ends = np.concatenate([marks, *(posterior.ppf([0.001, 0.999]) for posterior in posteriors)])
    step = round_up(max(np.ptp(ends), 1e-6) / 6, (1, 2, 5))
    low, high = np.floor(ends.min() / step - 0.3), np.ceil(ends.max() / step + 0.3)
    return max(float(low * step), 0.0), min(float(high * step), 1.0)


def density_figure(
    traces: Sequence[Spec],
    low: float,
    high: float,
    top: float,
    mark: Spec | None,
    bars: int = 2,
    design: Design = Design(),
) -> Spec:
    """Curves up to the height `top`, with room below them for `bars`, and an upright `mark`."""
    step = round_up(top / 5, (1, 2, 5))
    heights = {
        "range": [-(0.05 + 0.06 * bars) * top, 1.1 * top],
        "tickvals": (step * np.arange(7)).tolist(),  # None below 0, beside the bars.
    }
    return chart.figure(
        traces,
        x=chart.percent_axis(f"True prevalence{of_units(design)}", range=[100 * low, 100 * high]),
        y=chart.axis("Probability (% per point)", tickformat=".3~r", **heights),
        shapes=[mark] if mark else [],
    )


def bar(
    interval: Interval | Reading, row: int, top: float, name: str, colour: str, listed: str = ""
) -> Spec:
    """An interval as a thick line in a `row` below the curves. `listed` is its name in full."""
    ends = [100 * interval.lower, 100 * interval.upper]
    drawn = chart.line(ends, [-0.06 * row * top] * 2, name, colour, width=8)
    return chart.listed_as(drawn, *(f"{listed or name}: {end} end" for end in ("lower", "upper")))


def tail_note(loss: Loss, coverage: float, hpd_coverage: float) -> str:
    """Why an interval holds under half of what the HPD interval of its width does, if it does."""
    if loss.kind != "constant" or coverage >= hpd_coverage / 2:
        return ""
    tail, costly = ("upper", "under") if loss.ratio > 1 else ("lower", "over")
    return (
        f"the best interval sits in the {tail} tail and holds the true prevalence with only "
        f"{percent(coverage)} probability, where {percent(hpd_coverage)} is possible. That is "
        "no fault: constant loss charges a far miss no more than a near one, so it pays to "
        f"miss almost surely on the cheap side rather than risk {costly}estimating. More "
        "samples, a wider interval, or linear or quadratic loss bring it back."
    )
