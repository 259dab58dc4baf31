"""A file's rows as text, with their row numbers, within the size limits."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import pandas as pd

from bayesss.files.csv_out import undefused
from bayesss.files.table.cells import looks_numeric
from bayesss.files.table.columns import HEADER_DEPTH, header_score
from bayesss.files.table.options import Ambiguous, TableOptions, quoted
from bayesss.files.table.workbook import sheet_layout, sheet_rows, shown_rows
from bayesss.inputs.ranges import InputError

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_UNPACKED_MEGABYTES = 50
MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_CELLS = 2_000_000

ENCODINGS = ("cp1252", "utf-16", "cp1250", "cp1251", "mac-roman", "gb18030", "shift-jis")
_SEPARATORS = "\t;,|"
_RULED_LINE = re.compile(r"\s*|[-:=`\s]{3,}")


@dataclass(frozen=True)
class Grid:
    """The rows that hold anything, by their number in the file.

    `separator` is None where cells cannot slip into the wrong column, as in a workbook.
    `usual_point` says that this kind of file has decimal points as a rule.
    `semicolons` says that it came with them, and `hidden` lists rows that its sheet hides.
    """

    rows: dict[int, list[str]]
    separator: str | None = None
    usual_point: bool = False
    sheet: str | None = None
    semicolons: bool = False
    hidden: tuple[int, ...] = ()


def read_grid(data: bytes | str, options: TableOptions) -> Grid:
    """Read a workbook, a CSV file or pasted text."""
    if len(data) > MAX_BYTES:
        raise InputError("table", f"The table is larger than the limit of {MAX_MEGABYTES} MB.")
    if isinstance(data, str):
        return _from_text(data, options)
    if data.startswith(b"PK\x03\x04"):
        return _from_workbook(data, options)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise _not_a_table("It is a PDF, an old .xls or a password-protected workbook.")
    try:
        text = data.decode(options.encoding)
    except (UnicodeError, LookupError):
        raise Ambiguous(
            "encoding",
            f"The file is not {quoted(options.encoding)} text. Excel on Western Windows writes "
            "cp1252, unless you save as CSV UTF-8.",
            ENCODINGS,
        ) from None
    return _from_text(text, options)


def frame_grid(frame: pd.DataFrame) -> Grid:
    """A DataFrame's rows, numbered as in its CSV file. A named index counts as columns."""
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    rows = [frame.columns, *frame.itertuples(index=False)]
    texts = (["" if pd.isna(cell) is True else str(cell) for cell in row] for row in rows)
    return Grid(numbered(texts), usual_point=True)


def numbered(rows: Iterable[Sequence[str]]) -> dict[int, list[str]]:
    """Number the rows from 1, drop the empty ones, and stop at the first limit passed."""
    kept: dict[int, list[str]] = {}
    cells = 0
    for number, row in enumerate(rows, start=1):
        cells += len(row) or 1
        if cells > MAX_CELLS:
            raise InputError("table", f"The table has more than the limit of {MAX_CELLS:,} cells.")
        if _RULED_LINE.fullmatch("".join(row)):
            continue
        if any(row[MAX_COLUMNS:]):
            raise InputError(
                "table", f"Row {number} has more than the limit of {MAX_COLUMNS} columns."
            )
        kept[number] = [cell.replace("\0", "").strip() for cell in row[:MAX_COLUMNS]]
        if len(kept) > MAX_ROWS + HEADER_DEPTH:
            raise too_many_rows()
    return kept


def too_many_rows() -> InputError:
    return InputError(
        "table", f"The table has more than the limit of {MAX_ROWS:,} rows. Split it into parts."
    )


def _from_text(text: str, options: TableOptions) -> Grid:
    text = text.removeprefix("\ufeff")
    start = text.lstrip()[:100_000].splitlines()[: 2 * HEADER_DEPTH]

    def merit(separator: str) -> tuple[int, int, int]:
        rows = [[cell.strip() for cell in row] for row in csv.reader(start, delimiter=separator)]
        split = [row[:MAX_COLUMNS] for row in rows if len(row) > 1]
        return (
            max((header_score(row, options) for row in split), default=0),
            max(Counter(map(len, split)).values(), default=0),
            sum(looks_numeric(cell) for row in split for cell in row),
        )

    separator = max(_SEPARATORS, key=merit)
    rows = numbered(_records(text, separator))
    return Grid(rows, separator, usual_point=separator == ",", semicolons=separator == ";")


def _records(text: str, separator: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline=None).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    row, start = 1, 0
    try:
        for record in reader:
            # Within a line a stray quote is harmless. Across lines it would swallow rows.
            if reader.line_num > start + 1:
                next(csv.reader(lines[start : reader.line_num], reader.dialect, strict=True))
            yield [undefused(cell) for cell in record]
            row, start = row + 1, reader.line_num
    except csv.Error as error:
        raise InputError(
            "table", f"Row {row} is not valid CSV ({error}). Check its quotation marks."
        ) from None


def _from_workbook(data: bytes, options: TableOptions) -> Grid:
    from openpyxl import load_workbook  # Slow to import, and CSV does not need it.

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked > MAX_UNPACKED_MEGABYTES * 2**20:
            raise InputError(
                "table",
                f"The workbook unpacks to more than the limit of {MAX_UNPACKED_MEGABYTES} MB. "
                "Save the one sheet as CSV.",
            )
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {sheet.title: sheet for sheet in book.worksheets}
            title = _choose_sheet(sheets, options)
            layout = sheet_layout(sheets[title])
            rows = numbered(shown_rows(sheets[title], layout))
    except InputError:
        raise
    except Exception:  # A damaged workbook can raise nearly anything.
        raise _not_a_table("It is damaged, or another kind of archive.") from None
    named = title if len(sheets) > 1 else None
    return Grid(rows, usual_point=True, sheet=named, hidden=tuple(layout.hidden))


def _choose_sheet(sheets: dict[str, Any], options: TableOptions) -> str:
    if options.sheet is not None:
        if options.sheet not in sheets:
            raise Ambiguous("sheet", f"There is no sheet {quoted(options.sheet)}.", list(sheets))
        return options.sheet
    scores = {}
    for title, sheet in sheets.items():
        top = [row[:MAX_COLUMNS] for row in islice(sheet_rows(sheet), HEADER_DEPTH) if any(row)]
        scores[title] = max((header_score(row, options) for row in top), default=-1)
    best = [title for title, score in scores.items() if score == max(scores.values())]
    if len(best) > 1 and scores[best[0]] >= 0:
        raise Ambiguous("sheet", "Several sheets could hold the results.", best)
    return best[0]


def _not_a_table(cause: str) -> InputError:
    return InputError("table", f"The file cannot be read. {cause} Save the table as .xlsx or CSV.")
