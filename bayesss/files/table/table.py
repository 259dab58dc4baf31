"""From rows of text to strata."""

from dataclasses import dataclass, field, replace
from statistics import mode

import pandas as pd

from bayesss.files.csv_out import Dialect
from bayesss.files.table import cells
from bayesss.files.table.columns import assign_roles, find_column, find_header, passed_over
from bayesss.files.table.grid import MAX_ROWS, Grid, read_grid, too_many_rows
from bayesss.files.table.labels import join_label, label_columns, mark_overlaps
from bayesss.files.table.options import Ambiguous, TableOptions, quoted
from bayesss.inputs import ranges
from bayesss.inputs.numerals import readings
from bayesss.inputs.ranges import InputError
from bayesss.inputs.survey import Survey
from bayesss.monitoring.stratum import Stratum

_NOT_GIVEN = {"", "-", "–", "na", "n/a", "nan"}
_COUNTS = {
    "tested": ranges.SIZE,
    "positive": ranges.SIZE,
    "population": ranges.POPULATION,
    "pool_size": ranges.POOL_SIZE,
}
_HIDDEN = (
    "This row is hidden in the workbook, and counts like any other. Delete it if it should not."
)


@dataclass(frozen=True, eq=False)
class Table:
    """A table as it was understood.

    `cells` is its text, indexed by the file's row numbers, with one of `strata` for each row.
    `roles` and `labels` name the columns used, and `notes` say what else a user should check.
    `unused` names columns that look as if they matter, and have no role.
    `values` is `cells` with plain counts, and `dialect` the form of CSV to hand them back in.
    """

    cells: pd.DataFrame
    strata: tuple[Stratum, ...]
    roles: dict[str, str]
    labels: tuple[str, ...]
    notes: tuple[str, ...]
    unused: tuple[str, ...]
    values: pd.DataFrame
    dialect: Dialect


def read_table(data: bytes | str, options: TableOptions | None = None) -> Table:
    """Read the bytes of a CSV or Excel file, or pasted text.

    A bad row becomes a stratum with a `problem`. A table that could be read in several ways
    raises `Ambiguous`, and one that cannot be read `InputError`.

    >>> table = read_table("Region;Positive (%);Units tested\\nWest;10 (0.1%);7,447")
    >>> table.strata[0].label, table.strata[0].survey
    ('West', Survey(n=7447, x=10, weight=1.0))
    """
    options = options or TableOptions()
    return interpret(read_grid(data, options), options)


def interpret(grid: Grid, options: TableOptions) -> Table:
    """Find the header and the columns in `grid`, and read each row."""
    rows, columns, misaligned = _below_header(grid, options)
    roles = assign_roles(columns, options)
    others = {name: column for name, column in columns.items() if name not in roles.values()}
    labels = [find_column(list(others), "label", name) for name in options.label]
    labels = labels or label_columns(others)
    shown = cells.decimal_shown(cell for name in roles.values() for cell in columns[name])
    in_use = [role for role, name in roles.items() if any(map(_is_given, columns[name]))]
    reader = _RowReader(cells.CountReader(options.decimal, shown, grid.usual_point), in_use)
    for role in ("sensitivity", "specificity"):
        if name := roles.get(role):
            reader.scales[role] = options.scale or cells.accuracy_scale(name, columns[name])

    strata = []
    for position, row in enumerate(rows):
        label = join_label(columns[name][position] for name in labels)
        try:
            if row in misaligned:
                raise InputError("table", misaligned[row])
            texts = {role: columns[name][position] for role, name in roles.items()}
            strata.append(reader.read(row, label, texts))
        except Ambiguous:
            raise
        except InputError as error:
            strata.append(Stratum(row, label, None, problem=str(error)))

    notes = [f"Read from sheet {quoted(grid.sheet)}."] if grid.sheet else []
    notes += [f"Counts are whole, so {case}." for case in reader.counts.grouped[:1]]
    notes += reader.mismatches[:1]
    unused = passed_over(others, options)
    notes += map(unused_note, unused)
    hidden = set(grid.hidden)
    strata = [replace(s, remarks=(*s.remarks, _HIDDEN)) if s.row in hidden else s for s in strata]
    frame = pd.DataFrame(columns, index=pd.Index(rows, name="row"), dtype=object)
    marked = mark_overlaps(strata, others, labels)
    values = frame.copy()
    for role, name in roles.items():
        plain = reader.plain.get(role, {})
        values[name] = [plain.get(row, cell) for row, cell in frame[name].items()]
    # A spreadsheet separates by semicolons where the comma is its decimal mark.
    decimal = options.decimal or shown or reader.counts.implied
    dialect = Dialect(";", "." if decimal == "point" else ",") if grid.semicolons else Dialect()
    return Table(
        frame, tuple(marked), roles, tuple(labels), tuple(notes), tuple(unused), values, dialect
    )


def unused_note(name: str) -> str:
    return f"Column {quoted(name)} looks as if it matters, but does not enter the results."


def _is_given(text: str) -> bool:
    return text.lower() not in _NOT_GIVEN


def _below_header(
    grid: Grid, options: TableOptions
) -> tuple[list[int], dict[str, list[str]], dict[int, str]]:
    """The row numbers, the columns by name, and the rows with too many cells."""
    if not grid.rows:
        raise InputError("table", "The table is empty.")
    top = list(grid.rows)[find_header(list(grid.rows.values()), options)]
    header = grid.rows[top]
    body = {number: row for number, row in grid.rows.items() if number > top}
    if len(header) < 2:
        raise InputError(
            "table",
            "The table has one column, and needs at least two: tested and positive. "
            "Separate them with commas, semicolons or tabs.",
        )
    if all(cells.looks_numeric(cell) for cell in header[1:] if cell) and any(header[1:]):
        raise InputError(
            "table", "The table has no header. Add a first row such as: region, tested, positive."
        )
    if not body:
        raise InputError("table", f"The table has no rows below its header (row {top}).")
    if len(body) > MAX_ROWS:
        raise too_many_rows()

    misaligned = {}
    if grid.separator:
        usual = max(len(header), mode(map(len, body.values())))
        for number, row in body.items():
            if len(row) > usual or any(row[len(header) :]):
                misaligned[number] = (
                    f"The row has {len(row)} cells and the header {len(header)}. Put quotation "
                    f"marks around any value that contains {grid.separator!r}."
                )
                body[number] = [grid.separator.join(row)]

    columns: dict[str, list[str]] = {}
    for position in range(max(map(len, [header, *body.values()]))):
        column = [row[position] if position < len(row) else "" for row in body.values()]
        name = " ".join(header[position].split()) if position < len(header) else ""
        if name or any(column):
            name = name or f"column {position + 1}"
            while name in columns:
                name += f" (column {position + 1})"
            columns[name] = column
    return list(body), columns, misaligned


@dataclass
class _RowReader:
    """`in_use` has the roles that some row fills. `plain` collects the counts, by role and row."""

    counts: cells.CountReader
    in_use: list[str]
    scales: dict[str, str] = field(default_factory=dict)
    mismatches: list[str] = field(default_factory=list)
    plain: dict[str, dict[object, int | str]] = field(default_factory=dict)

    def count(self, row: int, role: str, text: str) -> int:
        value = self.counts.read(text, role.replace("_", " "), _COUNTS[role], row)
        # The share in "26 (13%)" stays: it is how a column "Positive (%)" is known to hold counts.
        _, bracket, share = text.partition("(")
        self.plain.setdefault(role, {})[row] = f"{value} ({share}" if bracket else value
        return value

    def read(self, row: int, label: str, texts: dict[str, str]) -> Stratum:
        if not texts["tested"] and not texts["positive"]:
            raise InputError("tested", "tested and positive are empty, so the row is left out.")
        for role, text in texts.items():
            if text.startswith("="):
                raise InputError(
                    role,
                    f"{role.replace('_', ' ')} is a formula with no stored value. Open the file "
                    "in a spreadsheet and save it, or type the value in.",
                )
        n, x = (self.count(row, role, texts[role]) for role in ("tested", "positive"))
        if not n:
            raise InputError("tested", "tested is 0, so there is no result to analyse.")
        if x > n:
            raise InputError("positive", f"positive ({x:,}) is above tested ({n:,}).")
        share = min(readings(cells.split_bracket(texts["positive"])[1]).values(), default=-1)
        if share >= 0 and abs(share - 100 * x / n) > 1:
            self.mismatches.append(
                f"In row {row}, {quoted(texts['positive'])} is read as {x:,} positive, but that is "
                f"{x / n:.1%} of {n:,} tested. Check the columns."
            )
        given = {role: text for role, text in texts.items() if _is_given(text)}
        accuracy = {
            role: cells.read_accuracy(given[role], role, scale)
            for role, scale in self.scales.items()
            if role in given
        }
        sizes = {
            role: self.count(row, role, given[role])
            for role in ("population", "pool_size")
            if role in given
        }
        gaps = " or ".join(role.replace("_", " ") for role in self.in_use if role not in given)
        return Stratum(
            row,
            label,
            Survey(n, x),
            sensitivity=accuracy.get("sensitivity"),
            specificity=accuracy.get("specificity"),
            population=sizes.get("population"),
            pool_size=sizes.get("pool_size"),
            remarks=(f"No {gaps} is given, so the plan's applies.",) if gaps else (),
        )
