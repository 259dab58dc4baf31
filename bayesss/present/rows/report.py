"""Many strata in the report."""

from bayesss.files.table import Table
from bayesss.monitoring.rows import Batch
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


def batch_sections(table: Table, batch: Batch) -> list[Section]:
    summary = [
        " ".join([words.batch_sentence(batch), *words.batch_details(batch)]),
        f"{words.use_sentence(batch)} {use_meaning(batch.plan, batch.use)}",
        " ".join([words.columns_sentence(table), *table.notes]),
    ]
    rows = reading_table(batch)
    for role in ("sensitivity", "specificity", "population"):
        if role in table.roles:
            rows[f"Own {role}"] = table.cells[table.roles[role]].to_list()
    sections = [
        Section(words.batch_headline(batch), [*summary, *_charts(batch)]),
        Section("Results by row", [rows]),
    ]
    if notes := words.row_notes(batch):
        sections.append(Section("Notes on rows", notes))
    return sections


def batch_report(table: Table, batch: Batch) -> str:
    """The strata and the plan's assumptions as one HTML page."""
    sections = [*batch_sections(table, batch), assumptions_section(batch.plan)]
    return html_report("Survey results and the next round", sections)


def _charts(batch: Batch) -> list[Chart]:
    entries = forest_entries(batch)
    if len(entries) > _MOST_FORESTS * ROWS_PER_FOREST:
        highest = forest_entries(batch, highest_first=True)[:ROWS_PER_FOREST]
        return [overview_chart(batch), forest_chart(batch, highest)]
    starts = range(0, len(entries), ROWS_PER_FOREST)
    return [forest_chart(batch, entries[start : start + ROWS_PER_FOREST]) for start in starts]
