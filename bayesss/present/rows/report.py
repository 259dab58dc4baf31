"""Many strata in the report."""

from bayesss.files.table import Table
from bayesss.monitoring.rows import AnalysedRows
from bayesss.present.common.chart import Chart
from bayesss.present.common.html import html_report
from bayesss.present.common.section import Section
from bayesss.present.report.plan_report import assumptions_section
from bayesss.present.results.words import use_meaning
from bayesss.present.rows import words
from bayesss.present.rows.forest import (
    ROWS_PER_FOREST,
    forest_chart,
    forest_entries,
    overview_chart,
)
from bayesss.present.rows.tables import reading_table

_MOST_FORESTS = 4


def rows_sections(table: Table, analysed: AnalysedRows) -> list[Section]:
    summary = [
        " ".join([words.rows_sentence(analysed), *words.rows_details(analysed)]),
        f"{words.use_sentence(analysed)} {use_meaning(analysed.plan, analysed.use)}",
        " ".join([words.columns_sentence(table), *table.notes]),
    ]
    rows = reading_table(analysed)
    for role in ("sensitivity", "specificity", "population"):
        if role in table.roles:
            rows[f"Own {role}"] = table.cells[table.roles[role]].to_list()
    sections = [
        Section(words.rows_headline(analysed), [*summary, *_charts(analysed)]),
        Section("Results by row", [rows]),
    ]
    if notes := words.row_notes(analysed):
        sections.append(Section("Notes on rows", notes))
    return sections


def rows_report(table: Table, analysed: AnalysedRows) -> str:
    """The strata and the plan's assumptions as one HTML page."""
    sections = [*rows_sections(table, analysed), assumptions_section(analysed.plan)]
    return html_report("Survey results and the next round", sections)


def _charts(analysed: AnalysedRows) -> list[Chart]:
    entries = forest_entries(analysed)
    if len(entries) > _MOST_FORESTS * ROWS_PER_FOREST:
        highest = forest_entries(analysed, highest_first=True)[:ROWS_PER_FOREST]
        return [overview_chart(analysed), forest_chart(analysed, highest)]
    starts = range(0, len(entries), ROWS_PER_FOREST)
    return [forest_chart(analysed, entries[start : start + ROWS_PER_FOREST]) for start in starts]
