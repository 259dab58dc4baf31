"""Clusters against their exact convolution."""

from itertools import product

import numpy as np

from benchmarks.harness import show
from tests.engine.cases import study_of
from tests.engine.convolution import gaps
from tests.engine.oracle.case import Case
from tests.engine.oracle.groups import total_chances
from tests.engine.simulation import chance_of_positive

COUNTS = (2, 5, 20, 60)
SHAPES = [(5, 0.3), (30, 0.1), (10, 0.5), (50, 0.3)]
CASES = [
    Case(("beta", 1, 1)),
    Case(("beta", 2, 10), 0.9, 0.97, "quadratic", 2),
    Case(("beta", 2, 60), loss="linear", ratio=0.2),
    Case(("beta", 1, 200)),
]
COLUMNS = ("Coverage (ACC)", "Coverage (ALC)", "Length, in %", "Assurance", "Power")


def power_gap(case: Case, count: int, size: int, icc: float) -> float:
    """The worst of three cutoffs, at the prior's mean."""
    study, n = study_of(case, cluster_size=size, icc=icc), count * size
    truth = study.prior.mean()
    q = chance_of_positive(case, truth, case.sensitivity, case.specificity)
    at_most = total_chances(n, q, size, icc).cumsum()
    found = [
        at_most[cutoff] - study.threshold_power(n, 0.99, assumed=truth, cutoff=cutoff)
        for cutoff in np.searchsorted(at_most, [0.05, 0.5, 0.8])
    ]
    return float(max(found, key=abs))


def run() -> None:
    rows = []
    for count in COUNTS:
        found = [
            [*gaps(case, count, *shape).values(), power_gap(case, count, *shape)]
            for case, shape in product(CASES, SHAPES)
        ]
        spans = [f"{min(each):+z.2f} to {max(each):+z.2f}" for each in 100 * np.transpose(found)]
        rows.append({"Clusters": str(count)} | dict(zip(COLUMNS, spans, strict=True)))
    note = f"Real minus stated, in points: the extremes of {len(CASES) * len(SHAPES)} studies."
    show("Clusters against their convolution", rows, note)
