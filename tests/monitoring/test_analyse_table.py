"""A table through the public package."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from bayesss import Beta, InputError, Plan, Survey, analyse_table
from bayesss.cli import main
from bayesss.files.csv_out import csv_text
from tests.server import ROOT

HERDS = pd.DataFrame({"herd": ["007", "B", "C"], "n": [200, 30, np.nan], "x": [26, 0, 3]})


def test_a_frame_gives_the_conjugate_estimates_and_names_its_gap():
    results = analyse_table(HERDS.set_index("herd"), Plan(prior=Beta(2, 10)))
    assert results["herd"].tolist() == ["007", "B", "C"]
    # The mode of Beta(2 + x, 10 + n - x).
    assert results["estimate"][:2].tolist() == pytest.approx([27 / 210, 1 / 40], rel=1e-4)
    assert "tested" in results["note"][2]


def test_a_file_gives_what_the_command_writes(tmp_path, capsys):
    path = tmp_path / "herds.csv"
    path.write_text("herd,Tiere,x\n007,200,26\n")
    results = analyse_table(path, use="evidence", weight=0.5, tested="Tiere", label="herd")
    main(["batch", str(path), "--tested=Tiere", "--evidence", "--weight=0.5"])
    assert csv_text(results) == capsys.readouterr().out
    assert results["next_n"][0] == Plan(earlier=Survey(200, 26, 0.5)).sample_size().n


def test_a_weight_is_not_passed_over_in_silence():
    with pytest.raises(InputError, match="evidence"):
        analyse_table(HERDS, weight=0.5)
    with pytest.warns(UserWarning, match='Column "weight"'):
        analyse_table(HERDS.assign(weight=[1, 2, 3]))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("statement", "unloaded"),
    [
        ("from bayesss import *", {"pandas", "plotly", "streamlit"}),
        ("import bayesss.cli", {"numpy"}),  # So a Ctrl-C falls inside `main`, which answers it.
    ],
)
def test_importing_loads_no_more_than_it_must(statement, unloaded):
    command = [sys.executable, "-c", f"{statement}; import sys; print(*sys.modules)"]
    assert not unloaded & set(subprocess.check_output(command, text=True, cwd=ROOT).split())
