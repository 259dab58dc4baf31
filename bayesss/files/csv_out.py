"""Tables written for spreadsheets, in which text stays text."""

import io
import re
import zipfile
from typing import Any, NamedTuple

import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_SIGNED_NUMBER = re.compile(r"[+-]?[\d.,]*%?")


class Dialect(NamedTuple):
    """The marks between cells, and before decimals."""

    separator: str = ","
    decimal: str = "."


_USUAL = Dialect()


def csv_text(table: pd.DataFrame, dialect: Dialect = _USUAL) -> str:
    """CSV in which text that a spreadsheet would run as a formula starts with an apostrophe."""
    safe = table.rename(columns=_defuse)
    for position, dtype in enumerate(safe.dtypes):
        if not pd.api.types.is_numeric_dtype(dtype):
            safe.isetitem(position, safe.iloc[:, position].astype(object).map(_defuse))
    separator, decimal = dialect
    return str(safe.to_csv(index=False, lineterminator="\n", sep=separator, decimal=decimal))


def csv_bytes(table: pd.DataFrame, dialect: Dialect = _USUAL) -> bytes:
    """`csv_text` as a download. The byte-order mark tells Excel that it is UTF-8."""
    return csv_text(table, dialect).encode("utf-8-sig")


def excel_bytes(table: pd.DataFrame, sheet_name: str = "Results") -> bytes:
    """A workbook of one sheet, with numbers as numbers and no formulas."""
    from openpyxl import Workbook  # Slow to import, and most runs write no workbook.
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet._writer import WorksheetWriter
    from openpyxl.writer.excel import ExcelWriter

    # Left alone, openpyxl passes each sheet through a temporary file. A server may have no disk.
    class InMemory(ExcelWriter):  # type: ignore[misc]
        def write_worksheet(self, ws: Any) -> None:
            ws.close()
            self._archive.writestr(ws.path[1:], ws._writer.read())
            self.manifest.append(ws)

    book = Workbook(write_only=True)
    sheet = book.create_sheet(sheet_name)
    sheet.freeze_panes = "A2"
    for position, name in enumerate(table.columns, start=1):
        sheet.column_dimensions[get_column_letter(position)].width = min(len(str(name)), 30) + 6
    sheet._writer = WorksheetWriter(sheet, io.BytesIO())
    sheet._writer.write_top()

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return None if pd.isna(value) else value
        text = Cell(sheet, row=1, column=1, value=ILLEGAL_CHARACTERS_RE.sub(" ", value))
        text.data_type = "s"
        return text

    for row in [table.columns, *table.itertuples(index=False)]:
        sheet.append([cell(value) for value in row])
    buffer = io.BytesIO()
    InMemory(book, zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED)).save()
    return buffer.getvalue()


def undefused(text: str) -> str:
    """A cell without the apostrophe that `csv_text` gave it."""
    return text[1:] if text.startswith("'") and _defuse(text[1:]) == text else text


def _defuse(value: object) -> object:
    if isinstance(value, str) and _FORMULA.match(value) and not _SIGNED_NUMBER.fullmatch(value):
        return "'" + value
    return value
