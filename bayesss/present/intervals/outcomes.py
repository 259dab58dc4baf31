"""The other results that a survey could give: a few on the screen, and many as a file."""

from dataclasses import replace
from functools import partial

import pandas as pd

from bayesss.files.csv_out import csv_bytes
from bayesss.monitoring.outcome import (
    MOST_DOWNLOADED,
    Outcome,
    downloaded_outcomes,
    listed_outcomes,
)
from bayesss.planning.curves import criterion_curve
from bayesss.present.common.numbers import percent, width
from bayesss.present.common.view import Download, Table
from bayesss.questions import question_of


def outcome_table(outcome: Outcome) -> Table:
    """Each listed result's chance, coverage and width, over the averages ACC and ALC."""
    plan, n, target = outcome.plan, outcome.n, outcome.plan.target
    listed = listed_outcomes(outcome)
    rows, (at_coverage, at_width) = outcome.others(listed), _conditions(outcome)
    acc, alc = (
        criterion_curve(plan.study, question_of(replace(target, criterion=criterion)), (n,))[0]
        for criterion in ("acc", "alc")
    )
    columns = {
        "Positives (x)": [
            *(f"{x:,} (yours)" if x == outcome.x else f"{x:,}" for x in listed),
            "Average over all results",
        ],
        "Chance of this result": [*map(percent, rows["probability"]), ""],
        f"Coverage {at_width}": [*map(percent, rows["coverage"]), f"ACC {percent(acc)}"],
        f"Width {at_coverage}": [*map(width, rows["length"]), f"ALC {width(alc)}"],
    }
    caption = (
        "ACC and ALC weigh every possible result by its chance. A large survey lists only some."
    )
    return Table("What other results would give", columns, caption)


def outcomes_download(outcome: Outcome) -> Download:
    label = "Every result as CSV" if outcome.n <= MOST_DOWNLOADED else "More results as CSV"
    return Download(label, "outcomes.csv", "text/csv", partial(_csv, outcome))


def _csv(outcome: Outcome) -> bytes:
    """In the screen's units. Both intervals are named in full, and the one shown comes first."""
    rows, (at_coverage, at_width) = (
        outcome.others(downloaded_outcomes(outcome)),
        _conditions(outcome),
    )
    of_coverage = {
        f"Lower end {at_coverage} (%)": "lower_at_coverage",
        f"Upper end {at_coverage} (%)": "upper_at_coverage",
        f"Width {at_coverage} (points)": "length",
    }
    of_width = {
        f"Lower end {at_width} (%)": "lower",
        f"Upper end {at_width} (%)": "upper",
        f"Coverage {at_width} (%)": "coverage",
    }
    intervals = of_coverage | of_width if outcome.fixed == "coverage" else of_width | of_coverage
    shares = {"Chance of this result (%)": "probability"} | intervals
    columns = {title: 100 * rows[name] for title, name in shares.items()}
    return csv_bytes(pd.DataFrame({"Tested (n)": outcome.n, "Positives (x)": rows["x"], **columns}))


def _conditions(outcome: Outcome) -> tuple[str, str]:
    target = outcome.plan.target
    return f"at {percent(target.coverage)} coverage", f"at a width of {width(target.length)}"
