"""Herds with an uncertain test against simulated surveys."""

from dataclasses import replace
from itertools import count, islice

import numpy as np

from benchmarks.harness import show
from tests.engine import simulation
from tests.engine.cases import study_of
from tests.engine.oracle.case import Case, shape
from tests.engine.plans import plan_of

STUDIES, SURVEYS, HERDS = 20, 100_000, 300
KINDS = ("Se alone", "Sp, one reactor", "Sp, several reactors", "Sp, a known number of herds")


def kind_of(case: Case) -> str | None:
    if not (case.herd and case.uncertain):
        return None
    if shape(case.specificity).fixed:
        return KINDS[0]
    return KINDS[3 if case.population else min(case.herd.reactors, 2)]


def gaps(case: Case) -> tuple[float, float]:
    """The coverage of 95% intervals, and the worse power of two cutoffs at the prior's mean."""
    study, rng, total = study_of(case), np.random.default_rng(0), case.population
    n = min(HERDS, total // 2) if total else HERDS
    world = simulation.worlds(rng, case, SURVEYS)
    truth, x = simulation.survey(rng, case, n, world)
    seen, which = np.unique(x, return_inverse=True)
    found = study.posterior(n=n, x=seen).interval(coverage=0.95)
    held = simulation.holds(found.lower[which], found.upper[which], truth) - found.coverage[which]

    mean = shape(case.prior).mean
    assumed = round(mean * total) / total if total else mean
    _, x = simulation.survey(rng, case, n, world._replace(p=np.full(SURVEYS, assumed)), known=True)
    power = [
        np.mean(x <= cutoff) - study.threshold_power(n, 0.99, assumed=assumed, cutoff=cutoff)
        for cutoff in np.quantile(x, [0.05, 0.8]).astype(int)
    ]
    return float(held.mean()), float(max(power, key=abs))


def run() -> None:
    rows = []
    for kind in KINDS:
        cases = (replace(plan_of(seed).case, earlier=None, expect=None) for seed in count())
        found = [gaps(case) for case in islice((c for c in cases if kind_of(c) == kind), STUDIES)]
        coverage, power = (f"{min(e):+z.1f} to {max(e):+z.1f}" for e in 100 * np.transpose(found))
        rows.append({"Uncertain": kind, "Coverage": coverage, "Power": power})
    note = f"Real minus stated, in points: the extremes of {STUDIES} studies."
    show("Herds with an uncertain test", rows, note)
