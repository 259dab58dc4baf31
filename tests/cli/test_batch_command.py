import csv
import io
import os
import sys
from dataclasses import replace

import openpyxl
import pytest
import tqdm
from scipy import stats

from bayesss import Beta, CalculationError, Design, Loss, Study, Survey
from bayesss.cli import main
from bayesss.files.plan_file import write_plan_file
from bayesss.files.table import read_table
from bayesss.inputs.target import Decision
from bayesss.planning.plan import Plan

TABLE = "herd,vet,tested,positive\n007,=A1,180,21\n012,<b>B</b>,30,0\n013,C,10,11\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the command in a folder of its own, and gives its status, rows and messages."""
    monkeypatch.chdir(tmp_path)

    def run(text, *options, plan=None):
        (tmp_path / "in.csv").write_text(text, encoding="utf-8")
        if plan:
            (tmp_path / "plan.json").write_bytes(write_plan_file(plan))
            options += ("--plan", "plan.json")
        status = main(["batch", "in.csv", *options])
        out, said = capsys.readouterr()
        return status, list(csv.DictReader(io.StringIO(out))), said

    return run


def test_without_a_plan_the_defaults_are_used_and_named(run):
    status, (_, none_positive, bad), said = run(TABLE)
    assert status == 0
    assert list(none_positive.values())[:4] == ["012", "<b>B</b>", "30", "0"]
    assert float(none_positive["lower"]) == 0
    assert float(none_positive["upper"]) == pytest.approx(1 - 0.05 ** (1 / 31), abs=1e-6)
    assert (bad["estimate"], bad["next_n"], bad["row"]) == ("", "", "4")
    assert 'Row 4 ("C"): positive (11) is above tested (10).' in said
    for default in ("flat prior", "perfect test", "HPD", "0.1 (±0.05)", "95%"):
        assert default in said


def test_a_plan_brings_its_prior_loss_design_and_threshold(run):
    plan = Plan(
        prior=Beta(2, 10),
        loss=Loss("linear"),
        design=Design(dropout=0.5),
        decision=Decision(0.1, 0.2),
    )
    _, (row, *_), said = run(TABLE, plan=replace(plan, earlier=Survey(900, 800)))
    posterior = stats.beta(2 + 21, 10 + 159)
    assert float(row["estimate"]) == pytest.approx(posterior.median(), abs=1e-6)
    assert float(row["above_threshold"]) == pytest.approx(posterior.sf(0.1), abs=1e-6)
    assert float(row["estimate_data_alone"]) == pytest.approx(21 / 180, abs=1e-4)
    alone = stats.beta(1 + 21, 1 + 159)
    assert float(row["above_threshold_data_alone"]) == pytest.approx(alone.sf(0.1), abs=1e-6)
    assert int(row["next_collect"]) == 2 * int(row["next_n"])
    assert "earlier survey is not used" in said
    assert "flat prior" not in said


def test_evidence_saves_tests_by_its_weight(run):
    uses = [("--evidence",), ("--evidence", "--weight", "0.5"), ()]
    full, half, forecast = (int(run(TABLE, *options)[1][0]["next_n"]) for options in uses)
    assert full < half < forecast


def test_labels_stay_text_in_every_output(run, tmp_path):
    assert run(TABLE)[1][0]["vet"] == "'=A1"
    assert run(TABLE, "--out", "out.xlsx", "--report", "out.html")[1] == []
    herd, vet, tested, *_ = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]
    assert (herd.value, vet.value, vet.data_type, tested.value) == ("007", "=A1", "s", 180)
    report = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;B&lt;/b&gt;" in report
    assert "<b>B</b>" not in report


def test_its_own_output_can_be_read_again(run, tmp_path):
    run(TABLE, "--out", "out.csv")
    _, (row, *_), _ = run((tmp_path / "out.csv").read_text(encoding="utf-8"))
    assert row["estimate"] == row["estimate (input)"] != ""


@pytest.mark.parametrize("out", ["out.csv", "out.xlsx"])
@pytest.mark.parametrize(
    "text",
    [
        "Herde;Untersucht;Positiv\n007;2.345;1.020\n008;40;3\n009;40;<5",
        "area;n;Positive (%);Se\n=A1;2.000;1.020 (51%);0,9\nB;40;3 (7,5%);",
    ],
)
def test_its_own_output_reads_back_the_same(run, tmp_path, text, out):
    run(text, "--out", out)
    assert read_table((tmp_path / out).read_bytes()).strata == read_table(text).strata


@pytest.mark.parametrize(
    ("row", "written"),
    [("2.500;25", "2500;25;2;0,01;"), ("2,500;25 (1.0%)", "2500;25 (1.0%);2;0.01;")],
)
def test_semicolons_go_back_with_their_decimal_mark(run, tmp_path, row, written):
    run(f"n;x\n{row}", "--out", "out.csv")
    assert (tmp_path / "out.csv").read_text().splitlines()[1].startswith(written)


def test_each_row_has_its_own_pool_size(run):
    _, rows, said = run("pool size,n,x\n4,30,9\n20,30,9\n,30,9")
    for row, size in zip(rows, (4, 20, 1), strict=True):
        # The share of positive pools is Beta(1 + x, 1 + n - x).
        ends = [1 - (1 - float(row[end])) ** size for end in ("lower", "upper")]
        low, high = stats.beta(10, 22).cdf(ends)
        assert high - low == pytest.approx(0.95, abs=1e-4)
    assert "Row 4: No pool size is given" in said


def test_an_ambiguous_table_names_the_option_that_settles_it(run):
    status, rows, said = run("herd,n,N,pos\nA,20,150,3")
    assert (status, rows) == (2, [])
    assert '--tested, one of: "n", "N"' in said
    assert run("herd,n,N,pos\nA,20,150,3", "--tested", "n")[1][0]["apparent"] == "0.15"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--out", "in.csv"], "Choose another name"),
        (["--out", "nowhere/out.csv"], "no folder"),
        (["--weight", "0.5"], "--evidence"),
        (["--evidence", "--weight", "50"], "weight must be"),
        (["--plan", "missing.json"], "missing.json"),
    ],
)
def test_bad_options_are_refused(run, tmp_path, options, cause):
    status, _, said = run(TABLE, *options)
    assert status == 2
    assert cause in said
    assert (tmp_path / "in.csv").read_text(encoding="utf-8") == TABLE


def test_a_table_without_one_usable_row_fails(run):
    assert run("n,x\n5,6")[0] == 1


def test_pools_are_read_from_the_neutral_start(run):
    _, (row,), _ = run("n,x\n30,20", plan=Plan(sensitivity=0.9, design=Design(pool_size=50)))
    assert [round(float(row[end]), 3) for end in ("lower", "upper")] == [0.014, 0.042]


def test_a_failed_calculation_costs_only_its_own_row(run, monkeypatch):
    posterior = Study.posterior

    def failing_at_0(study, *, n, x):
        if 0 in x:
            raise CalculationError("mass is missing")
        return posterior(study, n=n, x=x)

    monkeypatch.setattr(Study, "posterior", failing_at_0)
    status, (fine, failed, _), _ = run(TABLE)
    assert (status, fine["note"], failed["estimate"], failed["next_n"]) == (0, "", "", "")
    assert "mass is missing" in failed["note"]


@pytest.mark.parametrize(
    ("stop", "expected", "cause"),
    [(KeyboardInterrupt(), 130, "interrupted"), (CalculationError("no mass"), 2, "no mass")],
)
def test_a_run_that_stops_says_one_line(run, monkeypatch, tmp_path, stop, expected, cause):
    def stopping(descriptor):
        raise stop

    monkeypatch.setattr(os, "fsync", stopping)
    (tmp_path / "out.csv").write_text("good")
    status, _, said = run(TABLE, "--out", "out.csv")
    (line,) = said.splitlines()[2:]
    assert (status, (tmp_path / "out.csv").read_text()) == (expected, "good")
    assert cause in line
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", "out.csv"]


def test_a_terminal_sees_progress(run, monkeypatch):
    bar = tqdm.tqdm
    at_once = {"delay": 0, "mininterval": 0}
    monkeypatch.setattr(tqdm, "tqdm", lambda **options: bar(**options | at_once))
    assert "3/3" not in run(TABLE)[2]
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "3/3" in run(TABLE)[2]
