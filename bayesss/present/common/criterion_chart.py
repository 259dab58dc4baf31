"""The figure of a criterion against the sample size, which several pages draw."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bayesss.inputs.design import Design
from bayesss.inputs.target import Goal
from bayesss.planning.rounding import round_up
from bayesss.present.common import chart
from bayesss.present.common.chart import Spec
from bayesss.present.common.numbers import count
from bayesss.present.plan.answer import unit
from bayesss.present.questions.words import Words, words_for
from bayesss.questions import question_of


@dataclass(frozen=True)
class Curve:
    name: str
    values: NDArray[np.float64]
    colour: str
    bold: bool = False
    dash: str = "solid"

    def trace(self, x: ArrayLike, smooth: bool = True) -> Spec:
        y, width = 100 * self.values, 4 if self.bold else 2
        return chart.line(x, y, self.name, self.colour, width=width, dash=self.dash, smooth=smooth)


def criterion_figure(
    goal: Goal,
    design: Design,
    sizes: Sequence[int],
    curves: Sequence[Curve],
    *,
    chosen: tuple[int, float] | None = None,
    limit: float | None = None,
    height: int = 340,
    legend_title: str = "",
) -> Spec:
    """`curves` over `sizes` with the target, the `chosen` size and its value, and a `limit`."""
    question, words = question_of(goal), words_for(goal)
    traces = [curve.trace(sizes, smooth=not question.sawtooth) for curve in curves]
    y = _value_axis(words, curves, question.goal, (chosen or ())[1:])
    shapes = [_level("Target", words, question.goal, chart.TARGET)]
    if limit is not None:
        # Well beyond the target, the corner where the curves start is free for its label.
        beyond = 100 * question.surplus(limit) > 0.08 * np.ptp(y["range"])
        shapes.append(_level("Limit", words, limit, chart.LIMIT, at_end=not beyond))
    if chosen is not None:
        n, value = chosen
        label: Spec = {"mode": "markers+text", "text": f"n = {count(n)}", "showlegend": False}
        side = "top right" if words.is_width else "bottom right"
        traces.append(chart.dots(n, 100 * value, "Chosen size", textposition=side, **label))
        shapes.append(chart.rule(x=n, colour=chart.PLAN))
    spec = chart.figure(
        traces,
        x=chart.count_axis(f"{unit(design).title()}s tested (n)", range=[0, sizes[-1]]),
        y=y,
        shapes=shapes,
        height=height,
    )
    if legend_title:
        spec["layout"]["legend"]["title"] = {"text": legend_title}
    return spec


def _level(name: str, words: Words, value: float, colour: str, at_end: bool = False) -> Spec:
    shape = chart.rule(y=100 * value, label=f" {name} {words.value(value)}", colour=colour)
    # On the side from which the curves do not come.
    shape["label"]["yanchor"] = "top" if words.is_width else "bottom"
    if at_end:
        shape["label"] |= {"textposition": "end", "xanchor": "right"}
    return shape


def _value_axis(words: Words, curves: Sequence[Curve], goal: float, marks: Sequence[float]) -> Spec:
    """An axis that leaves out the steep start, so that the curves part visibly at the target."""
    title = words.quantity
    shown = [goal, *marks, *(curve.values[len(curve.values) // 2 - 1] for curve in curves)]
    steps = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
    if words.is_width:
        return chart.width_axis(title, min(round_up(1.15 * max(shown), steps), 1))
    depth = min(round_up(max(1.15 * (1 - min(shown)), 3 * (1 - goal), 1e-4), steps), 1)
    return chart.percent_axis(title, range=[100 * (1 - depth), 100 * (1 + depth / 12)])
