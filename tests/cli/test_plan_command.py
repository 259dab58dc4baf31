import json
import math
import os
import subprocess
import sys

import pytest

from bayesss.cli import main
from bayesss.files.plan_file import write_plan_file
from bayesss.planning.examples import EXAMPLES
from tests.server import ROOT

HERDS = str(ROOT / "tests/files/saved/version-1.json")


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "plan.json"
    path.write_bytes(write_plan_file(EXAMPLES[0].plan, {"Pigs 🐖": EXAMPLES[-1].plan}))
    return path


def test_sentences_and_report(saved, capsys):
    report = saved.with_name("report.html")
    assert main(["plan", str(saved), "--report", str(report)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert (lines[0], lines[-1]) == ("Test 211 subjects", "  Pigs 🐖: No sample size is enough")
    assert "Test 211 subjects" in report.read_text(encoding="utf-8")


def test_json_tells_an_unreachable_target_from_a_size(saved, capsys):
    assert main(["plan", str(saved), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    [pigs] = printed["scenarios"]
    assert (printed["n"], printed["obstacle"], printed["decision"]) == (211, None, None)
    assert (pigs["name"], pigs["n"], pigs["obstacle"]) == ("Pigs 🐖", None, "limit")


def test_json_counts_clusters_dropout_and_the_decision(capsys):
    assert main(["plan", HERDS, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["n"] == 20 * printed["clusters"]
    assert printed["to_collect"] == math.ceil(printed["n"] / 0.9 - 1e-9)
    assert printed["cost"] >= 9.5 * printed["n"] + 120 * printed["clusters"]
    assert (printed["criterion"], printed["decision"]["side"]) == ("power", "above")
    assert printed["n"] == printed["decision"]["n"]


def test_a_damaged_file_is_named_with_its_field(saved, capsys):
    saved.write_bytes(saved.read_bytes().replace(b'"coverage": 0.95', b'"coverage": 95', 1))
    assert main(["plan", str(saved)]) == 2
    out, error = capsys.readouterr()
    assert out == ""
    assert error.startswith(f"bayesss: {saved}: plan.target.coverage: ")


@pytest.mark.parametrize("report", ["plan.json", "nowhere/report.html"])
def test_a_report_that_cannot_be_written_is_refused(saved, capsys, report):
    before = saved.read_bytes()
    assert main(["plan", str(saved), "--report", str(saved.parent / report)]) == 2
    assert str(saved.parent / report) in capsys.readouterr().err
    assert saved.read_bytes() == before


@pytest.mark.slow
def test_a_terminal_without_unicode_gets_the_answer(saved):
    command = [sys.executable, "-m", "bayesss", "plan", saved]
    printed = subprocess.check_output(
        command, cwd=ROOT, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert printed.startswith(b"Test 211 subjects")
