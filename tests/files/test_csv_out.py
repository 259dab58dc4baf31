import csv
import io
import tempfile

import openpyxl
import pandas as pd

from bayesss.files.csv_out import csv_bytes, csv_text, excel_bytes

LABELS = ["=1+1", "@SUM(A1)", "-2+3", " =A1", "-5", "007", "Süd, links", "#N/A"]
TABLE = pd.DataFrame({"=label": LABELS, "value": [-1.5, *range(6), None]})


def test_csv_defuses_formulas_and_nothing_else():
    rows = list(csv.reader(io.StringIO(csv_text(TABLE))))
    assert [row[0] for row in rows] == [
        "'=label", "'=1+1", "'@SUM(A1)", "'-2+3", "' =A1", "-5", "007", "Süd, links", "#N/A",
    ]  # fmt: skip
    assert (rows[1][1], rows[-1][1]) == ("-1.5", "")


def test_download_is_marked_as_utf8():
    assert csv_bytes(pd.DataFrame({"ü": [1]})) == b"\xef\xbb\xbf\xc3\xbc\n1\n"


def test_excel_keeps_text_as_text_and_numbers_as_numbers():
    sheet = openpyxl.load_workbook(io.BytesIO(excel_bytes(TABLE))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"]] == [
        (text, "s") for text in ["=label", *LABELS]
    ]
    assert (sheet["B2"].value, sheet["B9"].value) == (-1.5, None)


def test_excel_needs_no_temporary_file(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    sheet = openpyxl.load_workbook(io.BytesIO(excel_bytes(TABLE))).active
    assert (sheet["B2"].value, sheet.freeze_panes) == (-1.5, "A2")


def test_excel_takes_control_characters():
    data = excel_bytes(pd.DataFrame({"label": ["a\x07b"]}))
    assert openpyxl.load_workbook(io.BytesIO(data)).active["A2"].value == "a b"
