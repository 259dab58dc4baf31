"""A precision target by cost ratio, and by true prevalence."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayesss.inputs.belief_forms import distribution
from bayesss.inputs.loss import Loss
from bayesss.planning.curves import horizon, size_grid, through
from bayesss.planning.plan import Plan
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart, Spec
from bayesss.present.common.numbers import percent, span, width
from bayesss.present.common.sizes import of_units, short_size, unit
from bayesss.present.common.view import Table
from bayesss.present.questions.base import Words
from bayesss.questions.precision import Precision
from bayesss.study.results import Numbers
from bayesss.study.study import Study

PAPER_RATIOS = (0.2, 1.0, 2.0, 5.0)
_COLOURS = {0.2: chart.GREEN, 1.0: chart.BASELINE, 2.0: chart.SKY, 5.0: chart.PURPLE}


def ratio_chart(words: Words[Precision]) -> Chart:
    """One criterion against n, for the plan's cost ratio beside the paper's."""
    plan, question, own = words.plan, words.question, words.plan.loss.ratio
    sizes, n = size_grid(plan.design, horizon(plan)), plan.sample_size().n
    n = sizes[-1] if n is None else n
    sizes = through(sizes, n)
    others = tuple(ratio for ratio in PAPER_RATIOS if ratio != own)
    *rest, yours = 100 * question.values_by_ratio(plan.study, sizes, (*others, own))
    smooth = not question.sawtooth
    curves = [
        chart.line(sizes, values, f"{ratio:g}", _COLOURS[ratio], width=2, smooth=smooth)
        for ratio, values in zip(others, rest, strict=True)
    ]
    curves.append(chart.line(sizes, yours, f"{own:.4g} (yours)", width=4, smooth=smooth))
    return words.size_chart(curves, yours[sizes.index(n)] / 100, legend="Cost ratio")


def ratio_table(plan: Plan, criteria: Mapping[str, Precision]) -> Table:
    own, study = plan.loss.ratio, replace(plan.study, loss=Loss(plan.loss.kind))
    ratios = sorted({*PAPER_RATIOS, own})
    columns = {"Cost ratio": [f"{r:.4g} (yours)" if r == own else f"{r:g}" for r in ratios]}
    for name, question in criteria.items():
        cells = _sizes_by_ratio(study, question, PAPER_RATIOS)
        if own not in cells:  # Apart, so that the others are reused while it is dragged.
            cells = cells | _sizes_by_ratio(study, question, (own,))
        columns[name] = [cells[ratio] for ratio in ratios]
    return Table(
        f"{unit(plan.design).title()}s to test at each cost ratio",
        columns,
        "In brackets: the chance that a survey of that size reaches both the width and the "
        "coverage. A ratio above 1 makes underestimating the costlier error.",
    )


@lru_cache(maxsize=256)
def _sizes_by_ratio(
    study: Study, question: Precision, ratios: tuple[float, ...]
) -> dict[float, str]:
    target = question.stated
    sizes = study.sample_sizes(**asdict(target), ratios=ratios)
    chances = study.assurance(
        [size.n or 0 for size in sizes],
        length=target.length,
        coverage=target.coverage,
        ratio=ratios,
    )
    return {
        ratio: short_size(size.n, size.obstacle) + ("" if size.n is None else f" ({chance:.0%})")
        for ratio, size, chance in zip(ratios, sizes, chances, strict=True)
    }


def real_coverage_chart(study: Study, question: Precision, n: int) -> Chart:
    truths = _truths(study, question)
    coverage = question.real_coverage(study, n, truths.shown)
    y, lowest = chart.percent_axis("Coverage"), coverage[truths.likely].min()
    return Chart(
        f"Real coverage dips to about {percent(lowest)} in the prior's range",
        truths.figure("Real coverage", coverage, question.stated.coverage, y),
        "The share of surveys whose interval holds the true prevalence. Shaded: the prior's 95% "
        f"range, {span(truths.low, truths.high)}. Further out it can fall lower.",
    )


def real_width_chart(study: Study, question: Precision, n: int) -> Chart:
    truths, target = _truths(study, question), question.stated
    length = study.performance(n, truths.shown, coverage=target.coverage).length
    y = chart.width_axis("Average width", 1.15 * max(length.max(), target.length))
    return Chart(
        f"The width reaches {width(length[truths.likely].max())} in the prior's range",
        truths.figure("Average width", length, target.length, y),
        f"The average width of the {percent(target.coverage)} interval at each prevalence.",
    )


class _Truths(NamedTuple):
    """The prevalences `shown`, around the prior's 95% range from `low` to `high`."""

    shown: NDArray[np.float64]
    low: float
    high: float
    axis: str

    @property
    def likely(self) -> NDArray[np.bool_]:
        return (self.low <= self.shown) & (self.shown <= self.high)

    def figure(self, name: str, values: Numbers, goal: float, y: Spec) -> Spec:
        place = {"x0": 100 * self.low, "x1": 100 * self.high, "yref": "paper", "y0": 0, "y1": 1}
        style = {"fillcolor": chart.tint(chart.PRIOR, 0.15), "line": {"width": 0}, "layer": "below"}
        return chart.figure(
            [chart.line(100 * self.shown, 100 * values, name)],
            x=chart.percent_axis(self.axis),
            y=y,
            shapes=[{"type": "rect", **place, **style}, chart.rule(y=100 * goal, label="Target")],
        )


def _truths(study: Study, question: Precision) -> _Truths:
    """The prior's 95% range, and as far again on each side."""
    low, high = distribution(study.prior).ppf([0.025, 0.975])
    margin = max(high - low, question.stated.length)
    edges = np.linspace(max(low - margin, 0), min(high + margin, 1), 41)
    # Midpoints, since hardly any interval holds a prevalence of exactly 0 or 1.
    shown = np.union1d((edges[:-1] + edges[1:]) / 2, [low, high])
    if population := study.design.population:
        shown = np.unique(np.round(shown * population)) / population
        low, high = np.round([low * population, high * population]) / population
    return _Truths(shown, low, high, f"True prevalence{of_units(study.design)}")
