"""The strata's estimates and intervals, drawn row by row or all together."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bayesss.monitoring.analysis import Analysis, Reading
from bayesss.monitoring.rows import AnalysedRows
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart, Spec
from bayesss.present.common.numbers import count, percent, span
from bayesss.present.common.sizes import short_size
from bayesss.present.questions.words import plan_words
from bayesss.present.results.words import ALONE, ALONE_COLOUR, ALONE_MEANING
from bayesss.study.results import SampleSize

ROWS_PER_FOREST = 30
_MOST_RANKS = 400
_LONGEST_LABEL = 26


class Entry(NamedTuple):
    row: int
    label: str
    found: Analysis
    size: SampleSize | None


def forest_entries(analysed: AnalysedRows, *, highest_first: bool = False) -> list[Entry]:
    """The rows that have an estimate."""
    entries = [
        Entry(stratum.row, stratum.label or f"Row {stratum.row}", result.analysis, result.size)
        for result in analysed.results
        if result.analysis and (stratum := result.stratum)
    ]
    return sorted(entries, key=lambda entry: -entry.found.estimate) if highest_first else entries


def forest_chart(analysed: AnalysedRows, entries: Sequence[Entry]) -> Chart:
    """A labelled line for each of a few dozen entries."""
    places = list(range(len(entries)))
    found = [entry.found for entry in entries]
    usual = analysed.plan.design.pool_size
    pooled = any((result.stratum.pool_size or usual) > 1 for result in analysed.results)
    traces = [
        _intervals(_interval_name(analysed), found, places, chart.PLAN, thickness=3),
        _estimates(entries, places, size=10),
    ]
    if not pooled:  # The share of positive pools is on another scale.
        apparent = [100 * analysis.apparent for analysis in found]
        traces.append(
            chart.dots(apparent, places, "Apparent", chart.BASELINE, size=9, symbol="diamond-open")
            | {"hovertemplate": "%{x}"}
        )
    if alone := [analysis.alone for analysis in found if analysis.alone]:
        below = [place + 0.33 for place in places]
        traces.append(_intervals(ALONE, alone, below, ALONE_COLOUR, thickness=2))
    names = [chart.plain(_shortened(entry.label)) for entry in entries]
    rows = chart.axis(
        "", tickvals=places, ticktext=names, range=[len(places) - 0.5, -0.5], automargin=True
    )
    figure = _figure(
        analysed, traces, rows | {"ticklabelstandoff": 8}, height=90 + 24 * len(entries)
    )
    _add_sizes(figure["layout"], entries)
    top = max(entries, key=lambda entry: entry.found.estimate)
    return Chart(
        f"Highest of {count(len(entries), 'row')} shown: {_shortened(top.label)}, "
        f"at {percent(top.found.estimate)}",
        figure,
        "Each row is analysed on its own; rows are not pooled."
        + ("" if pooled else " Apparent is the share that tested positive.")
        + (f" {ALONE_MEANING}" if alone else ""),
        _data(entries),
    )


def overview_chart(analysed: AnalysedRows) -> Chart:
    """All rows by rank. Of thousands, evenly spaced ranks are drawn and the data has all."""
    entries = forest_entries(analysed, highest_first=True)
    picks = np.unique(np.linspace(0, len(entries) - 1, _MOST_RANKS).round().astype(int)).tolist()
    shown, ranks = [entries[i] for i in picks], [i + 1 for i in picks]
    found = [entry.found for entry in shown]
    traces = [
        _intervals(_interval_name(analysed), found, ranks, chart.PLAN, thickness=1),
        _estimates(shown, ranks, size=4),
    ]
    if alone := [100 * each.alone.estimate for each in found if each.alone]:
        traces.append(chart.dots(alone, ranks, ALONE, ALONE_COLOUR, size=3, hoverinfo="skip"))
    lower, upper = np.quantile([entry.found.estimate for entry in entries], [0.25, 0.75])
    thinned = f" {len(shown)} evenly spaced ranks are drawn." if len(shown) < len(entries) else ""
    return Chart(
        f"Half of the {len(entries):,} estimates lie from {span(lower, upper)}",
        _figure(
            analysed,
            traces,
            chart.count_axis("Rank", autorange="reversed", tickformat=",d"),
            height=360,
        ),
        f"Rows from the highest estimate to the lowest.{thinned}",
        _data(entries),
    )


def _add_sizes(layout: Spec, entries: Sequence[Entry]) -> None:
    """A column with the next round's sizes, to the right of the plot."""
    column = {"xref": "paper", "x": 1, "xanchor": "right", "xshift": 96, "showarrow": False}
    heading = {"text": "<b>Next round</b>", "yref": "paper", "y": 1, "yanchor": "bottom"}
    cells = [
        {"text": short_size(size.n, size.obstacle) if size else "see note", "y": place}
        for place, size in enumerate(entry.size for entry in entries)
    ]
    layout["annotations"] += [column | text for text in (heading, *cells)]
    layout["margin"] = layout["margin"] | {"r": 100}


def _interval_name(analysed: AnalysedRows) -> str:
    return f"{percent(analysed.plan.target.coverage)} interval"


def _intervals(
    name: str, found: Sequence[Reading], places: Sequence[float], colour: str, thickness: float
) -> Spec:
    # One trace with gaps draws far faster than a trace per row.
    ends = [end for one in found for end in (100 * one.lower, 100 * one.upper, None)]
    levels = [level for place in places for level in (place, place, None)]
    line = chart.line([], [], name, chart.tint(colour, 0.75), width=thickness, hoverinfo="skip")
    return line | {"x": ends, "y": levels}


def _estimates(entries: Sequence[Entry], places: list[int], size: float) -> Spec:
    tips = [
        chart.plain(
            f"{label[:80]} (row {row}): {percent(found.estimate)}, {span(found.lower, found.upper)}"
        )
        for row, label, found, _ in entries
    ]
    estimates = [100 * entry.found.estimate for entry in entries]
    return chart.dots(estimates, places, "Estimate", size=size, hovertext=tips, hoverinfo="text")


def _figure(analysed: AnalysedRows, traces: list[Spec], rows: Spec, height: int) -> Spec:
    words = plan_words(analysed.plan)
    marks = words.marks()
    return chart.figure(
        traces,
        x=chart.percent_axis(words.prevalence.capitalize(), rangemode="tozero"),
        y=rows,
        shapes=[chart.rule(x=100 * prevalence, label=label) for label, prevalence in marks.items()],
        height=height,
    )


def _data(entries: Sequence[Entry]) -> dict[str, list[object]]:
    data: dict[str, list[object]] = {
        "Row": [entry.row for entry in entries],
        "Label": [entry.label for entry in entries],
    }
    for name in ("apparent", "estimate", "lower", "upper"):
        data[f"{name.capitalize()} (%)"] = [100 * getattr(entry.found, name) for entry in entries]
    if alone := [entry.found.alone for entry in entries if entry.found.alone]:
        for name in ("estimate", "lower", "upper"):
            data[f"{ALONE}: {name} (%)"] = [100 * getattr(reading, name) for reading in alone]
    return data | {"Next round": [entry.size.n if entry.size else None for entry in entries]}


def _shortened(label: str) -> str:
    half = _LONGEST_LABEL // 2
    return label if len(label) <= _LONGEST_LABEL else f"{label[:half]}…{label[1 - half :]}"
