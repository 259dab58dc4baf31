"""Every file that a button offers, made from the document as it is when the button is pressed."""

from collections.abc import Callable

from bayesss.dashboard.document.document import Document
from bayesss.files.csv_out import csv_bytes
from bayesss.files.plan_file import write_plan_file
from bayesss.files.table import Table
from bayesss.files.table.samples import TEMPLATE
from bayesss.inputs.ranges import InputError
from bayesss.monitoring.rows import AnalysedRows
from bayesss.present.common.chart import Chart
from bayesss.present.report.plan_report import plan_report
from bayesss.present.rows.forest import forest_chart, forest_entries, overview_chart
from bayesss.present.rows.report import report_views, rows_report
from bayesss.present.rows.tables import results_table, results_workbook
from bayesss.present.screens import SCREENS

PLAN_FILE, REPORT = "plan.json", "sample-size-report.html"

_OF_TABLE: dict[str, Callable[[Table, AnalysedRows], bytes | str]] = {
    "results.csv": lambda table, rows: csv_bytes(results_table(table, rows), table.dialect),
    "results.xlsx": results_workbook,
    "results.html": rows_report,
    "overview.csv": lambda _, rows: csv_bytes(overview_chart(rows).table()),
    "forest.csv": lambda _, rows: csv_bytes(forest_chart(rows, forest_entries(rows)).table()),
}
USING_TABLE = {REPORT, *_OF_TABLE}


def make_file(
    document: Document, path: str, name: str, results: tuple[Table, AnalysedRows] | None = None
) -> bytes | str:
    """The file `name`, as offered on the screen at `path`. `results` are those of the table."""
    work = document.work
    if name == PLAN_FILE:
        return write_plan_file(work.plan, work.scenarios)
    if name == "template.csv":
        return TEMPLATE
    if name == REPORT:
        return plan_report(work.plan, work.scenarios, report_views(*results) if results else [])
    if name in _OF_TABLE and results:
        return _OF_TABLE[name](*results)
    view, key = SCREENS[path].view(work), name.removesuffix(".csv")
    for download in view.downloads:
        if download.file_name == name:
            return download.make()
    exhibit = view.later[key]() if key in view.later else view.exhibits.get(key)
    if not isinstance(exhibit, Chart):
        raise InputError("name", "After your last change, this screen no longer has that file.")
    return csv_bytes(exhibit.table())
