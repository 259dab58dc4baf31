"""A table of results as views, for the page and the report."""

from dataclasses import replace

from bayesss.files import table as files
from bayesss.monitoring.rows import AnalysedRows
from bayesss.present.common.chart import Chart
from bayesss.present.common.html import html_report
from bayesss.present.common.view import Table, View
from bayesss.present.report.plan_report import assumptions_view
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


def rows_view(analysed: AnalysedRows) -> View:
    return View(
        words.rows_headline(analysed), words.rows_sentence(analysed), words.rows_details(analysed)
    )


def report_views(table: files.Table, analysed: AnalysedRows) -> list[View]:
    how = [
        f"{words.use_sentence(analysed)} {use_meaning(analysed.plan, analysed.use)}",
        " ".join([words.columns_sentence(table), *table.notes]),
    ]
    charts = {f"forest_{number}": chart for number, chart in enumerate(_charts(analysed))}
    rows = reading_table(analysed).to_dict("list")
    for role in ("sensitivity", "specificity", "population", "pool_size"):
        if role in table.roles:
            rows[f"Own {role.replace('_', ' ')}"] = table.cells[table.roles[role]].to_list()
    views = [
        replace(rows_view(analysed), notes=how, exhibits=charts),
        View("Results by row", exhibits={"rows": Table("", rows)}),
    ]
    if notes := words.row_notes(analysed):
        views.append(View("Notes on rows", notes=notes))
    return views


def rows_report(table: files.Table, analysed: AnalysedRows) -> str:
    """The rows and the plan's assumptions as one HTML page."""
    views = [*report_views(table, analysed), assumptions_view(analysed.plan)]
    return html_report("Survey results and the next round", views)


def _charts(analysed: AnalysedRows) -> list[Chart]:
    entries = forest_entries(analysed)
    if len(entries) > _MOST_FORESTS * ROWS_PER_FOREST:
        highest = forest_entries(analysed, highest_first=True)[:ROWS_PER_FOREST]
        return [overview_chart(analysed), forest_chart(analysed, highest)]
    starts = range(0, len(entries), ROWS_PER_FOREST)
    return [forest_chart(analysed, entries[start : start + ROWS_PER_FOREST]) for start in starts]
