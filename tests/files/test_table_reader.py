import io
import random
import zipfile

import openpyxl
import pytest

from bayesss.files.table import Ambiguous, TableOptions, interpret, read_table
from bayesss.files.table.grid import MAX_BYTES, MAX_ROWS
from bayesss.files.table.samples import BLANK
from bayesss.inputs.beliefs import Counts
from bayesss.inputs.ranges import InputError
from bayesss.monitoring.stratum import Overlap

EXPECTED = [("Hügel", 180, 21), ("Coast", 4312, 9)]
FORMS = {
    "plain": "area,tested,positive\nHügel,180,21\nCoast,4312,9\n",
    "german": "\ufeffBericht, Stand Mai;;\r\n;;\r\nGebiet;Untersucht;POSITIV \r\nHügel;180;21\r\n"
    ";;\r\nCoast;4.312;9\r\n;;\r\n",
    "report": "Area;Positive (%);Units tested\nHügel;21 (11.7%);180\nCoast;9 (0.2%);4,312",
    "pasted": "Sample size\tArea\tNo. of positives\n180\tHügel\t21\n4\u00a0312\tCoast\t9\n",
    "efsa": "repCountry,totUnitsTested,totUnitsPositive,unitsTested\rHügel,180.0,21,\r"
    "Coast,4.312e3,9,",
    "markdown": "| area | n | x |\n|---|--:|--:|\n| Hügel | 180 | 21 |\n| Coast | 4'312 | 9 |",
    "share beside count": "area,% positive,Positive (%),positive,tested\n"
    "Hügel,11.7,12,21,180\nCoast,0.2,0,9,4312",
    "date first": "day,n,Positive （%）,area\n2026-03-01,180,21 (12%),Hu\u0308gel\n"
    "2026-03-02,4312,9 (0%),Coast",
    "prefixed": "SITE,DATE_TESTED,PCR_TESTED,PCR_NOT_POSITIVE,pcrPositive\nHügel,1,180,159,21\n"
    "Coast,1,4312,4303,9",
    "suffixed": "Area;Tested;Positive for Brucella (%)\nHügel;180;21 (12%)\nCoast;4312;9 (0%)",
    "quote in title": '"Brucella" in 2025;;\nArea;n;x\nHügel;180;21\nCoast;4312;9',
    "code first": "code,area,n,x\nK1,Hügel,180,21\nK2,Coast,4312,9",
    "quoted": 'sep=,\n"area", "tested", "positive",\n"Hügel", "180", "21",\nCoast, "4,312", 9,',
}


def counts(table):
    return [(s.label, s.survey.n, s.survey.x) for s in table.strata if s.survey]


def question(data, **options):
    with pytest.raises(Ambiguous) as raised:
        read_table(data, TableOptions(**options))
    return raised.value


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_one_table_agree(form):
    assert counts(read_table(FORMS[form].encode())) == EXPECTED


def test_row_numbers_count_titles_and_empty_rows():
    assert [stratum.row for stratum in read_table(FORMS["german"]).strata] == [4, 6]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("B,10,11", "positive (11) is above tested (10)"),
        ("B,,1", "tested is empty"),
        ("Source: the laboratory,,", "left out"),
        ("B,0,0", "tested is 0"),
        ("B,ten,1", '"ten"'),
        ("B,10,-1", '"-1"'),
        ("B,10.5,1", '"10.5"'),
        ("B,7.447,1", '"7.447"'),
        ("B,100,13%", '"13%"'),
        ("B,100,12²", '"12²"'),
        ("B,1e999,1", '"1e999"'),
        ("B,20000000,1", "10,000,000"),
        ("B,1,000,0", "4 cells"),
    ],
)
def test_a_bad_row_says_why_and_spares_the_others(row, cause):
    table = read_table(f"herd,tested,positive\nA,5,1\n{row}\nC,6,2\n")
    assert counts(table) == [("A", 5, 1), ("C", 6, 2)]
    assert table.strata[1].row == 3
    assert cause in table.strata[1].problem


def test_a_round_thousand_is_asked_about_unless_another_cell_shows_the_mark():
    text = "herd;tested;positive\nA;12.000;3\n"
    asked = question(text)
    assert asked.field == "decimal"
    assert 'row 2, "12.000" could be 12 or 12000' in str(asked)
    assert counts(read_table(text, TableOptions(decimal="comma"))) == [("A", 12000, 3)]
    assert counts(read_table(text, TableOptions(decimal="point"))) == [("A", 12, 3)]
    assert counts(read_table("herd;n;x;Se\nA;12.000;3;0,9")) == [("A", 12000, 3)]
    assert counts(read_table('herd,n,x\nA,"12,000",3')) == [("A", 12000, 3)]


def test_a_thousands_mark_known_only_from_wholeness_is_noted():
    assert '"4.312" in row 6 is read as 4312' in read_table(FORMS["german"]).notes[0]


def test_a_percentage_that_contradicts_its_count_is_noted():
    assert "row 2" in read_table("herd,n,positive\nA,200,13.0 (26)").notes[0]
    assert not read_table(FORMS["report"]).notes


def test_rival_columns_are_asked_about():
    text = "herd,n,N,pos\nA,20,150,3"
    asked = question(text)
    assert (asked.field, asked.choices) == ("tested", ("n", "N"))
    (stratum,) = read_table(text, TableOptions(tested="n", population="N")).strata
    assert (stratum.survey.n, stratum.population) == (20, 150)


def test_unknown_columns_are_asked_about_below_a_title():
    text = "Survey of 2025\n\nlieu;a;b\nX;20;3\nY;30;4"
    assert question(text).choices == ("lieu", "a", "b")
    assert question(text, tested="A").field == "positive"
    assert question(text, tested="c").field == "tested"
    table = read_table(text, TableOptions(tested="a", positive="b"))
    assert counts(table) == [("X", 20, 3), ("Y", 30, 4)]


def test_a_percentage_column_is_not_taken_for_counts():
    assert question("herd,tested,Positive (%)\nA,200,13").field == "positive"


@pytest.mark.parametrize(
    ("header", "cell", "value"),
    [
        ("Se", "0.95", 0.95),
        ("Se", "0,95", 0.95),
        ("Sensitivity", "95", 0.95),
        ("Se (%)", "99,950", 0.9995),
        ("sens %", "92.7", 0.927),
        ("Se", "92,7 %", 0.927),
        ("Se", "1", 1),
        ("Sensitivity of the test", "91%", 0.91),
        ("Se", "103/122", Counts(103, 122)),
        ("Se", "n/a", None),
    ],
)
def test_accuracy_as_a_proportion_or_a_percentage(header, cell, value):
    (stratum,) = read_table(f"n;x;{header};Sp\n20;3;{cell};1").strata
    assert (stratum.sensitivity, stratum.specificity) == (value, 1)


def test_mixed_scales_are_asked_about_but_a_slip_spoils_only_its_row():
    text = "n,x,Se,Sp\n20,3,95,1\n20,4,0.9,1"
    assert question(text).field == "scale"
    table = read_table(text, TableOptions(scale="mixed"))
    assert [stratum.sensitivity for stratum in table.strata] == [0.95, 0.9]
    slip, fine = read_table(text.replace("95", "1.5")).strata
    assert '"1.5"' in slip.problem
    assert fine.sensitivity == 0.9


@pytest.mark.parametrize(
    ("name", "cell", "role"),
    [
        ("Se", "0.02", "sensitivity"),
        ("SE", "0.8", "sensitivity"),
        ("sp", "Bos taurus", "specificity"),
        ("Specificity lower limit", "0.9", "specificity"),
        ("Mean pool size", "5", "pool_size"),
    ],
)
def test_a_column_that_may_have_a_role_is_asked_about(name, cell, role):
    text = f"n,x,{name}\n20,3,{cell}"
    assert question(text).field == role
    declined = read_table(text, TableOptions(**{role: "none"}))
    assert role not in declined.roles
    assert not declined.notes


def test_columns_that_look_as_if_they_matter_are_named():
    table = read_table("n,x,Sampling weight,Se,Sp,Sensitivity 2,Altitude\n20,3,1.5,0.9,1,0.8,300")
    assert table.unused == ("Sampling weight", "Sensitivity 2")
    assert '"Sampling weight"' in table.notes[0]


def test_positive_pools_are_not_set_against_the_subjects_in_them():
    assert question("Mosquitoes tested,Pools,Positive pools\n500,20,3").field == "tested"


def test_a_gap_is_named_in_its_row_and_an_empty_column_is_not():
    full, gaps = read_table("n,x,Se,Sp,Pool size\n20,3,0.9,,5\n20,3,n/a,,").strata
    assert (full.pool_size, full.remarks) == (5, ())
    assert gaps.remarks == ("No sensitivity or pool size is given, so the plan's applies.",)


def test_a_decimal_mark_elsewhere_never_shrinks_a_count():
    assert question("n;x;Se\n3,000;1;0,9").field == "decimal"
    assert counts(read_table("n;x;Se\n3,100;1;0,9")) == [("", 3100, 1)]


def test_the_blank_table_has_no_results():
    assert counts(interpret(BLANK, TableOptions())) == []


def test_another_encoding_is_asked_about():
    data = FORMS["plain"].encode("cp1252")
    assert question(data).field == "encoding"
    assert counts(read_table(data, TableOptions(encoding="cp1252"))) == EXPECTED


def test_labels_stay_text():
    table = read_table("herd,n,x\n007,5,1\n012,6,1")
    assert [stratum.label for stratum in table.strata] == ["007", "012"]
    assert counts(read_table("country,n,x\nNA,5,1\n=A1,6,1")) == [("NA", 5, 1), ("=A1", 6, 1)]


def test_overlapping_rows_are_marked():
    table = read_table(
        "country,serovar,n,x\nAT,Enteritidis,500,3\nAT,Infantis,500,7\nBE,Infantis,320,7\n"
        "BE,Infantis,90,1\nTotal,,910,18"
    )
    assert [stratum.overlap for stratum in table.strata] == [
        None, None, None, Overlap("label", 4), Overlap("total"),
    ]  # fmt: skip
    assert read_table("land,n,x\nA,5,1\nB,6,2\nBund,11,3").strata[2].overlap == Overlap("sum")
    assert not any(s.overlap for s in read_table("herd,n,x\nA,20,0\nB,20,0\nC,20,0").strata)


def test_subtotals_are_totals_and_so_is_all_beside_its_parts():
    table = read_table(
        "area,age,n,x\nA,young,50,1\nA,old,50,2\nA,all,100,3\nA Total,,100,3\nB,all,50,4\n"
        "Totalan,old,50,5\nNational total:,,200,12"
    )
    totals = [s.row for s in table.strata if s.overlap == Overlap("total")]
    assert totals == [4, 5, 8]


def test_a_merged_cell_holds_for_each_row_that_it_spans():
    rows = [["Area", "Host", "n", "x", "Se"], ["A", "Cow", 9, 1, 0.8], [None, "Pig", 8, 2]]
    book = workbook(Data=[*rows, [None, "Hen", 7, 3]])
    for cells in ("A2:A3", "E2:E3"):
        book["Data"].merge_cells(cells)
    found = [(s.label, s.sensitivity) for s in read_table(saved(book)).strata]
    assert found == [("A · Cow", 0.8), ("A · Pig", 0.8), ("Hen", None)]


def test_a_hidden_row_and_a_formula_without_a_value_are_named():
    book = workbook(Data=[["n", "x", "Se"], [9, 1, 0.8], [8, 2, "=C2"], [7, 3, 0.8]])
    book["Data"].row_dimensions[4].hidden = True
    plain, formula, hidden = read_table(saved(book)).strata
    assert not plain.remarks
    assert "sensitivity is a formula with no stored value" in formula.problem
    assert "hidden" in hidden.remarks[0]


def test_workbook_cells_are_read_as_they_are_shown():
    rows = [["Title"], [], ["Herd", "Tested", "Positive", "Se"], [7, 1200, "26 (2.2%)", 0.955]]
    book = workbook(Notes=[["About this file"]], Data=[*rows, [8, 7.447, 1]])
    book["Data"]["A4"].number_format = "000"
    book["Data"]["D4"].number_format = "0%"
    good, bad = read_table(saved(book)).strata
    assert (good.row, good.label, good.survey.n, good.survey.x) == (4, "007", 1200, 26)
    assert good.sensitivity == 0.955
    assert '"7.447"' in bad.problem


def test_rival_sheets_are_asked_about():
    data = saved(workbook(Old=[["n", "x"], [5, 1]], New=[["n", "x"], [6, 2]]))
    assert question(data).choices == ("Old", "New")
    assert counts(read_table(data, TableOptions(sheet="New"))) == [("", 6, 2)]


def unpacks_large():
    buffer = io.BytesIO(saved(workbook(Data=[["n", "x"], [5, 1]])))
    with zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b" " * 51 * 2**20)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"n,x\n", "no rows"),
        (lambda: b"A,20,3\nB,30,4\n", "no header"),
        (lambda: b"tested positive\n20 3\n", "one column"),
        (lambda: b'herd,n,x\nA,5,1\n"B,6,1\nC,7,1\n', "Row 3"),
        (lambda: b'herd,n,x\nA,5,1\n"B,6,1\n"C",7,1\n', "Row 3"),
        (lambda: b"PK\x03\x04 cut short", "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0", ".xls"),
        (lambda: b"n,x\n" + b"5,1\n" * (MAX_ROWS + 1), "20,000 rows"),
        (lambda: b"n,x\n" + b"1," * 300, "200 columns"),
        (lambda: b" " * (MAX_BYTES + 1), "10 MB"),
        (unpacks_large, "unpacks"),
    ],
)
def test_refusals_name_the_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        read_table(make())


@pytest.mark.slow
def test_the_largest_table_is_read():
    assert len(read_table("n,x\n" + "5,1\n" * MAX_ROWS).strata) == MAX_ROWS


def test_damaged_tables_end_in_rows_or_a_message():
    generator = random.Random(1)
    samples = [text.encode() for text in FORMS.values()]
    samples += [b"n;x;se;sp;population\n20;3;0,9;99%;50", saved(workbook(A=[["n", "x"], [5, 1]]))]
    outcomes = set()
    for _ in range(1500):
        data = bytearray(generator.choice(samples))
        for _ in range(generator.randint(1, 6)):
            start = generator.randrange(len(data))
            data[start : start + generator.randint(0, 2)] = generator.choices(
                b'019,.;"\n\r\t\0%()/e-| '
            )
        try:
            strata = read_table(bytes(data)).strata
        except InputError:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert all((s.survey is None) == bool(s.problem) for s in strata)
    assert outcomes == {"read", "refused"}
