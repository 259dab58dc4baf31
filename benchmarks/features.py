"""Every feature through Python and the command line, on a small and on a large survey."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from bayesss import Beta, Costs, Design, Loss, Pert, Study, Survey, classical_sample_size
from bayesss.files.link import plan_from_query, plan_to_query
from bayesss.files.plan_file import read_plan_file, write_plan_file
from bayesss.inputs.target import Decision, Target
from bayesss.monitoring.analysis import analyse
from bayesss.planning.advice import advice
from bayesss.planning.budget import best_for_budget
from bayesss.planning.options import cheapest
from bayesss.planning.plan import Plan
from bayesss.planning.steps import steps
from bayesss.present.report.plan_report import plan_report
from bayesss.present.why.steps import robustness_view
from benchmarks.batch import table_text
from benchmarks.harness import duration, python, seconds, show

SMALL = Plan(
    prior=Beta(3, 17),
    loss=Loss("linear", 3),
    target=Target(length=0.12),
)
LARGE = Plan(
    prior=Beta(1.3, 140),
    sensitivity=Pert(0.9, 0.93, 0.95),
    specificity=Beta(40_000, 12),
    loss=Loss("constant", 3),
    target=Target(length=0.003),
)
DECISIONS = {SMALL: Decision(0.1, assumed=0.2), LARGE: Decision(0.01, assumed=0.008)}
ROWS = (20, 2000)


def sized(plan: Plan, criterion: str) -> object:
    return replace(plan, target=replace(plan.target, criterion=criterion)).sample_size()


def with_prices(plan: Plan, n: int, **design: float) -> Plan:
    costs = Costs(per_subject=1, per_test=6, per_cluster=80 * ("icc" in design), budget=6 * n)
    return replace(plan, design=Design(**design), costs=costs)


def like_the_prior(plan: Plan, n: int) -> Survey:
    return Survey(n, round(n * plan.prior.mean()))


def posterior(plan: Plan, n: int) -> object:
    found = plan.study.posterior(n=n, x=like_the_prior(plan, n).x)
    return found.interval(coverage=0.95), found.estimate()


def curve(study: Study, n: int) -> object:
    return study.average_length(np.linspace(0, 2 * n, 30).astype(int), coverage=0.95)


# Each takes a plan and that plan's size.
FEATURES: dict[str, Callable[[Plan, int], object]] = {
    "A prior from words": lambda p, n: Beta.from_mode(p.prior.mean(), below=3 * p.prior.mean()),
    "Classical size": lambda p, n: classical_sample_size(
        p.prior.mean(), length=p.target.length, coverage=0.95
    ),
    "Size by ACC": lambda p, n: sized(p, "acc"),
    "Size by ALC": lambda p, n: sized(p, "alc"),
    "Size by assurance": lambda p, n: sized(p, "assurance"),
    "A curve of 30 sizes": lambda p, n: curve(p.study, n),
    "Posterior, interval, estimate": posterior,
    "Table of all outcomes": lambda p, n: p.study.outcomes(
        n=n, length=p.target.length, coverage=0.95
    ),
    "Steps from the classical size": lambda p, n: steps(p),
    "If the prior is wrong": lambda p, n: robustness_view(p).all_exhibits(),
    "What would help": lambda p, n: advice(replace(p, specificity=Pert(0.8, 0.95, 1))),
    "Cheapest cluster size": lambda p, n: cheapest(
        with_prices(p, n, cluster_size=25, icc=0.05), "cluster_size"
    ),
    "Cheapest pool size": lambda p, n: cheapest(with_prices(p, n, pool_size=4), "pool_size"),
    "Best for a budget": lambda p, n: best_for_budget(with_prices(p, n)),
    "Size in a finite population": lambda p, n: replace(
        p, design=Design(population=2 * n)
    ).sample_size(),
    "Threshold size": lambda p, n: replace(p, decision=DECISIONS[p]).sample_size(),
    "Analyse one result": lambda p, n: analyse(p, [like_the_prior(p, n)]),
    "Size from a forecast": lambda p, n: replace(p, expect=like_the_prior(p, n)).sample_size(),
    "Size with an earlier round": lambda p, n: replace(
        p, earlier=like_the_prior(p, n // 2)
    ).sample_size(),
    "Save and reopen": lambda p, n: (
        read_plan_file(write_plan_file(p)),
        plan_from_query(plan_to_query(p)),
    ),
    "Report": lambda p, n: plan_report(p, {}),
}


def in_python() -> None:
    plans = {
        f"n = {plan.sample_size().n:,}": (plan, plan.sample_size().n) for plan in (SMALL, LARGE)
    }

    def fresh(feature: Callable[[Plan, int], object], plan: Plan, n: int) -> object:
        return feature(replace(plan), n)

    rows = [
        {"Feature": name}
        | {
            column: duration(seconds(partial(fresh, feature, plan, n), 3 if plan is SMALL else 1))
            for column, (plan, n) in plans.items()
        }
        for name, feature in FEATURES.items()
    ]
    show("Python", rows, "The large survey is of a rare disease, with an uncertain test.")


def on_the_command_line(folder: Path) -> None:
    columns = {}
    for name, plan, rows in zip(("Small", "Large"), (SMALL, LARGE), ROWS, strict=True):
        saved, table = folder / "plan.json", folder / "table.csv"
        saved.write_bytes(write_plan_file(plan))
        table.write_text(table_text(rows), encoding="utf-8")
        commands = {
            "plan FILE": ("plan", saved),
            "plan FILE --json": ("plan", saved, "--json"),
            "plan FILE --report OUT": ("plan", saved, "--report", folder / "report.html"),
            "batch TABLE": ("batch", table),
        }
        columns[name] = [
            duration(seconds(python("-m", "bayesss", *arguments), 1))
            for arguments in commands.values()
        ]
    table_rows = [
        {"Command": f"`bayesss {command}`"} | {name: times[i] for name, times in columns.items()}
        for i, command in enumerate(commands)
    ]
    show("Command line", table_rows, "The tables have {:,} and {:,} rows.".format(*ROWS))


def starting() -> None:
    jobs = {
        "`import numpy, scipy.special`": python("-c", "import numpy, scipy.special"),
        "`import bayesss`": python("-c", "import bayesss"),
        "`bayesss --help`": python("-m", "bayesss", "--help"),
    }
    rows = [{"Start": name, "Time": duration(seconds(job, 3))} for name, job in jobs.items()]
    show("A new interpreter", rows)


def run() -> None:
    starting()
    in_python()
    with tempfile.TemporaryDirectory() as folder:
        on_the_command_line(Path(folder))
