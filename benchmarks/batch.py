"""What a row of a large table costs, beside one result and one size computed alone."""

import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from bayesss import Beta, Loss, Pert
from bayesss.files.csv_out import csv_text
from bayesss.files.plan_file import write_plan_file
from bayesss.files.table import read_table
from bayesss.monitoring.rows import analyse_rows
from bayesss.monitoring.stratum import Stratum, own_plan
from bayesss.planning.plan import Plan
from bayesss.present.rows.report import rows_report
from bayesss.present.rows.tables import results_table, results_workbook
from benchmarks.harness import Job, duration, seconds, show, side_by_side, verdict

ROWS = 1000
SAMPLED = 30
UNCERTAIN = Plan(
    prior=Beta(1, 1),
    sensitivity=Pert(0.88, 0.93, 0.97),
    specificity=Beta(400, 3),
    loss=Loss("quadratic", ratio=2),
)
# A child's peak memory starts at its parent's, so a small process stands between.
_WATCH = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def table_text(rows: int, *, own_test: bool = False) -> str:
    """Seeded results, hardly any two alike, from rare to common."""
    generator = np.random.default_rng(1)
    tested = np.exp(generator.uniform(np.log(30), np.log(5000), rows)).astype(int)
    positive = generator.binomial(tested, generator.beta(1.2, 6, rows))
    accuracy = generator.uniform([0.85, 0.97], [0.99, 1], (rows, 2))
    lines = ["herd,tested,positive" + ",sensitivity,specificity" * own_test]
    for herd, (n, x, (se, sp)) in enumerate(zip(tested, positive, accuracy, strict=True)):
        lines.append(f"Herd {herd},{n},{x}" + f",{se:.3f},{sp:.3f}" * own_test)
    return "\n".join(lines)


def whole_table(plan: Plan, text: str) -> str:
    """From the file's text to the results' text."""
    table = read_table(text)
    return csv_text(results_table(table, analyse_rows(plan, table.strata)))


def alone(plan: Plan, stratum: Stratum) -> None:
    """What a row gets, through the Python interface."""
    assert stratum.survey
    study, target = replace(own_plan(plan, stratum).study), plan.target
    posterior = study.posterior(n=stratum.survey.n, x=stratum.survey.x)
    posterior.interval(coverage=target.coverage)
    posterior.estimate()
    next_round = replace(study, expect=stratum.survey)
    next_round.sample_size(target.criterion, length=target.length, coverage=target.coverage)


def row_cost(name: str, plan: Plan, text: str, most: float) -> dict[str, object]:
    strata = read_table(text).strata
    singles = [partial(alone, plan, stratum) for stratum in strata[:SAMPLED]]
    table, *each = side_by_side(partial(whole_table, plan, text), *singles, repeats=1)
    row, single = table / len(strata), float(np.mean(each))
    return {
        "Test": name,
        "Rows": f"{len(strata):,}",
        "A row": duration(row),
        "Alone": duration(single),
        "Row / alone": verdict(row / single, most=most),
    }


def command(plan: Plan, rows: int) -> tuple[float, float]:
    """The seconds and the peak resident megabytes of `bayesss batch`."""
    with tempfile.TemporaryDirectory() as folder:
        table, saved = Path(folder, "table.csv"), Path(folder, "plan.json")
        table.write_text(table_text(rows), encoding="utf-8")
        saved.write_bytes(write_plan_file(plan))
        run_command = [sys.executable, "-m", "bayesss", "batch", str(table), "--plan", str(saved)]
        taken, peak = subprocess.check_output([sys.executable, "-c", _WATCH, *run_command]).split()
    return float(taken), int(peak) / (1e6 if sys.platform == "darwin" else 1e3)


def growth(name: str, plan: Plan, rows: int) -> dict[str, object]:
    (short, _), (long, peak) = command(plan, rows), command(plan, 10 * rows)
    return {
        "Test": name,
        "Rows": f"{rows:,} → {10 * rows:,}",
        "Time": f"{duration(short)} → {duration(long)}",
        "Growth": verdict(long / short, most=10),
        "Peak memory": f"{peak:.0f} MB",
        "Peak / 500 MB": verdict(peak / 500, most=1),
    }


def steps(text: str) -> list[dict[str, object]]:
    table = read_table(text)
    batch = analyse_rows(Plan(), table.strata)
    jobs: dict[str, Job] = {
        "Read the CSV": partial(read_table, text),
        "Write Excel": partial(results_workbook, table, batch),
        "Write the report": partial(rows_report, table, batch),
    }
    return [{"Step": name, "Time": duration(seconds(job, 3))} for name, job in jobs.items()]


def run() -> None:
    text = table_text(ROWS)
    whole_table(UNCERTAIN, table_text(2))  # Imports are no part of a row's cost.
    show(
        "A row of a table, beside one posterior and one size alone",
        [
            row_cost("Perfect", Plan(), text, most=1),
            row_cost("Perfect", Plan(), table_text(10 * ROWS), most=1),
            row_cost("Uncertain, shared", UNCERTAIN, text, most=0.5),
            row_cost("Fixed, each row's own", Plan(), table_text(SAMPLED, own_test=True), 1),
        ],
        f"A row includes reading and writing the CSV. Alone is the mean of {SAMPLED} of the rows.",
    )
    show(
        "Ten times the rows",
        [growth("Perfect", Plan(), ROWS), growth("Uncertain, shared", UNCERTAIN, 30)],
        "`bayesss batch` from start to end, so with the start of Python.",
    )
    show(f"The steps around {ROWS:,} rows", steps(text))
