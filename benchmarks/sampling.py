"""Surveys simulated as they really happen, beside what the product states for each design."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from benchmarks.harness import show
from tests.engine.cases import study_of
from tests.engine.oracle.case import Case
from tests.engine.simulation import simulate, simulated_coverage

SURVEYS = 40_000
COVERAGE = 0.95
CASES = [
    Case(("beta", 2, 10), loss="quadratic", ratio=2),
    Case(("beta", 6, 34), 0.94, 0.88, "linear", 0.2),
    Case(("beta", 2, 10), ("pert", 0.85, 0.92, 0.97), ("pert", 0.95, 0.98, 1), "constant", 2),
]
RARE = ("beta", 2, 60)
# Changes to the case, its clusters, the target length, and a threshold with an assumed truth.
DESIGNS = {
    "Plain": ({}, {}, 0.1, (0.1, 0.2)),
    "Pools of 10": ({"prior": RARE, "pool_size": 10}, {}, 0.03, (0.02, 0.05)),
    "Population of 150": ({"prior": RARE, "population": 150}, {}, 0.06, None),
    "Population of 2,000": ({"population": 2000}, {}, 0.1, None),
    "Population of 100,000": ({"population": 100_000}, {}, 0.1, None),
    "Clusters of 20, ICC 0.09": ({}, {"cluster_size": 20, "icc": 0.09}, 0.1, (0.1, 0.2)),
    "Clusters of 5, ICC 0.5": ({}, {"cluster_size": 5, "icc": 0.5}, 0.1, (0.2, 0.1)),
}

Gaps = dict[str, float]


def coverage_gap(case: Case, n: int, target: dict[str, float], clusters: dict[str, float]) -> float:
    """Real minus stated coverage, of intervals with the target's `length` or `coverage`."""
    study = study_of(case, **clusters)
    stated = target.get("coverage") or study.average_coverage(n, **target)
    real, _ = simulated_coverage(np.random.default_rng(n), case, n, SURVEYS, target, **clusters)
    return float(real - stated)


def assurance_gap(case: Case, n: int, length: float, clusters: dict[str, float]) -> float:
    study = study_of(case, **clusters)
    _, positives = simulate(np.random.default_rng(n), case, n, SURVEYS, **clusters)
    seen, times = np.unique(positives, return_counts=True)
    reached = study.posterior(n=n, x=seen).interval(length=length).coverage >= COVERAGE
    return float(times @ reached / SURVEYS - study.assurance(n, length=length, coverage=COVERAGE))


def power_gap(case: Case, threshold: float, assumed: float, clusters: dict[str, float]) -> float:
    size = study_of(case, **clusters).threshold_size(threshold, assumed=assumed)
    if not size.n:
        return np.nan
    rng = np.random.default_rng(size.n)
    _, positives = simulate(rng, case, size.n, SURVEYS, truth=assumed, **clusters)
    right = positives <= size.cutoff if size.side == "below" else positives >= size.cutoff
    return float(right.mean() - size.achieved)


def at_recommended_sizes(
    case: Case, clusters: dict[str, float], length: float, decision: tuple[float, float] | None
) -> Gaps:
    study = study_of(case, **clusters)
    acc, alc, assurance = (
        study.sample_size(criterion, length=length, coverage=COVERAGE, probability=0.8).n
        for criterion in ("acc", "alc", "assurance")
    )
    return {
        "Coverage (ACC)": coverage_gap(case, acc, {"length": length}, clusters) if acc else np.nan,
        "Coverage (ALC)": coverage_gap(case, alc, {"coverage": COVERAGE}, clusters)
        if alc
        else np.nan,
        "Assurance": assurance_gap(case, assurance, length, clusters) if assurance else np.nan,
        "Power": power_gap(case, *decision, clusters) if decision else np.nan,
    }


def extremes(trials: Iterable[Gaps]) -> dict[str, str]:
    trials = list(trials)
    gaps = {name: 100 * np.array([trial[name] for trial in trials]) for name in trials[0]}
    return {
        name: "–" if np.isnan(each).all() else f"{np.nanmin(each):+z.1f} to {np.nanmax(each):+z.1f}"
        for name, each in gaps.items()
    }


def run() -> None:
    note = (
        f"Real minus stated, in points: the extremes of {{}} studies of {SURVEYS:,} surveys each."
    )
    rows = [
        {"Design": name}
        | extremes(at_recommended_sizes(replace(case, **changes), *rest) for case in CASES)
        for name, (changes, *rest) in DESIGNS.items()
    ]
    show("At the recommended size", rows, note.format(len(CASES)))
