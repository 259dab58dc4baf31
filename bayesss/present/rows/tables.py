"""Many strata as tables: one to compute with, and one to read."""

from collections.abc import Callable, Sequence

import pandas as pd

from bayesss.files.csv_out import excel_bytes
from bayesss.files.table import Table
from bayesss.monitoring.analysis import Reading, data_alone
from bayesss.monitoring.rows import AnalysedRows, RowResult
from bayesss.present.common.numbers import percent, span
from bayesss.present.common.sizes import short_size
from bayesss.present.questions.words import plan_words
from bayesss.present.results.words import ALONE
from bayesss.present.rows.words import row_note

_DIGITS = 7


def results_table(table: Table, analysed: AnalysedRows) -> pd.DataFrame:
    """The input's columns with their counts as numbers, and then the results, in proportions."""
    design = analysed.plan.design

    def measured(readings: Sequence[Reading | None], name: str) -> object:
        values = [getattr(reading, name, None) for reading in readings]
        if any(isinstance(v, int) for v in values):  # An empty cell must not make counts floats.
            return pd.array(values, dtype="Int64")
        return [float(f"{v:.{_DIGITS}g}") if isinstance(v, float) else v for v in values]

    analyses = [result.analysis for result in analysed.results]
    fields = {
        name: name for name in ("estimate", "lower", "upper")
    } | analysed.plan.question.findings
    sizes = [result.next_n for result in analysed.results]
    added: dict[str, object] = {"row": list(table.cells.index)}
    added["apparent"] = measured(analyses, "apparent")
    added |= {column: measured(analyses, name) for column, name in fields.items()}
    if data_alone(analysed.plan):
        alone = [found.alone if found else None for found in analyses]
        added |= {f"{column}_data_alone": measured(alone, name) for column, name in fields.items()}
    added["precision_reached"] = [_reached(result) for result in analysed.results]
    added["next_n"] = pd.array(sizes, dtype="Int64")
    if design.cluster_size > 1:
        added["next_clusters"] = pd.array([n and design.clusters(n) for n in sizes], dtype="Int64")
    if design.dropout:
        added["next_collect"] = pd.array([n and design.to_collect(n) for n in sizes], dtype="Int64")
    added["note"] = [row_note(analysed, result) for result in analysed.results]

    def unused(name: str) -> str:
        renamed = f"{name} (input)"
        return unused(renamed) if renamed in table.cells else renamed

    kept = table.values.rename(columns={name: unused(name) for name in added})
    return kept.reset_index(drop=True).assign(**added)


def results_workbook(table: Table, analysed: AnalysedRows) -> bytes:
    return excel_bytes(results_table(table, analysed))


def reading_table(analysed: AnalysedRows, *, notes: bool = False) -> pd.DataFrame:
    """The results in words, for the page and the report."""
    results, words = analysed.results, plan_words(analysed.plan)

    def column(readings: Sequence[Reading | None], say: Callable[[Reading], str]) -> list[str]:
        return [say(reading) if reading else "" for reading in readings]

    analyses = [result.analysis for result in results]
    surveys = [result.stratum.survey for result in results]
    rows = pd.DataFrame(
        {
            "Row": [str(result.stratum.row) for result in results],
            "Label": [result.stratum.label for result in results],
            "Positive": [f"{survey.x:,} of {survey.n:,}" if survey else "" for survey in surveys],
            "Estimate": column(analyses, lambda found: percent(found.estimate)),
            f"{percent(analysed.plan.target.coverage)} interval": column(analyses, _interval),
        }
    )
    alone = [found.alone if found else None for found in analyses]
    if any(alone):
        rows[ALONE] = column(alone, lambda found: f"{percent(found.estimate)} ({_interval(found)})")
    rows[words.verdict_heading] = [words.verdict(found) if found else "" for found in analyses]
    sizes = (result.size for result in results)
    rows["Next round"] = [short_size(size.n, size.obstacle) if size else "" for size in sizes]
    if any(found and found.above is not None for found in analyses):
        (threshold,) = words.marks().values()
        above = f"Chance above {words.share(threshold)}"
        rows[above] = column(analyses, _chance_above)
        if any(alone):
            rows[f"{above}, {ALONE.lower()}"] = column(alone, _chance_above)
    if notes and any(said := [row_note(analysed, result) for result in analysed.results]):
        rows["Note"] = said
    return rows


def _interval(reading: Reading) -> str:
    return span(reading.lower, reading.upper)


def _chance_above(reading: Reading) -> str:
    return "" if reading.above is None else percent(reading.above)


def _reached(result: RowResult) -> str:
    return "" if result.analysis is None else "yes" if result.analysis.precise else "no"
