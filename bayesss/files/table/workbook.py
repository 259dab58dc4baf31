"""A workbook's sheets as the text that their owner sees."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import iterparse

_TAG = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"


@dataclass
class Layout:
    """What a sheet's values do not show. Rows and columns count from 1.

    `merged` has the last row of each merged range, by its first cell. `formulas` has those that
    no spreadsheet has calculated yet, by row and then by column.
    """

    hidden: list[int] = field(default_factory=list)
    merged: dict[tuple[int, int], int] = field(default_factory=dict)
    formulas: dict[int, dict[int, str]] = field(default_factory=dict)


def sheet_rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # Some writers state them wrongly, which would cut rows off.
    return ([_cell_text(cell) for cell in row] for row in sheet.iter_rows())


def sheet_layout(sheet: Any) -> Layout:
    """openpyxl tells these only of a sheet that it holds whole, which no limit could then stop."""
    from openpyxl.utils import coordinate_to_tuple

    layout, number = Layout(), 0
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            if element.tag == f"{_TAG}mergeCell":
                first, *_, last = 2 * element.attrib["ref"].split(":")
                layout.merged[coordinate_to_tuple(first)] = coordinate_to_tuple(last)[0]
            elif element.tag == f"{_TAG}row":
                number = int(float(element.get("r", number + 1)))
                if element.get("hidden") in ("1", "true"):
                    layout.hidden.append(number)
                for place, cell in enumerate(element, start=1):
                    formula = cell.findtext(f"{_TAG}f")
                    # The type "str" marks a stored text, which may well be empty.
                    if formula is None or cell.findtext(f"{_TAG}v") or cell.get("t") == "str":
                        continue
                    column = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else place
                    layout.formulas.setdefault(number, {})[column] = f"={formula}"
                element.clear()
    return layout


def shown_rows(sheet: Any, layout: Layout) -> Iterator[list[str]]:
    """The rows, with a merged cell in each row that it spans and a formula for a missing value."""
    spanning: dict[int, tuple[int, str]] = {}
    for number, row in enumerate(sheet_rows(sheet), start=1):
        spanning = {column: span for column, span in spanning.items() if span[0] >= number}
        filled = {column: text for column, (_, text) in spanning.items() if any(row)}
        for column, text in (filled | layout.formulas.get(number, {})).items():
            row += [""] * (column - len(row))
            row[column - 1] = text
        for column, text in enumerate(row, start=1):
            if last := layout.merged.get((number, column)):
                spanning[column] = last, text
        yield row


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    shown = cell.number_format
    if "%" in shown and '"' not in shown and "\\%" not in shown:
        return f"{100 * value:.13g}%"
    # Herd 7 in the format 000 is "007" to its owner.
    return f"{value:.15g}".zfill(len(shown) if set(shown) == {"0"} else 0)
