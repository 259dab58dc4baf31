"""Plans in which features meet, against enumeration and simulated surveys."""

from dataclasses import replace

import numpy as np
import pytest

from tests.engine.cases import study_of
from tests.engine.oracle import survey as oracle
from tests.engine.oracle.case import Case
from tests.engine.plans import Plan
from tests.engine.sweep import judge

POPULATIONS = (300, 500, 513, 800, 2000)
FLAT = ("beta", 1, 1)


def counts(correct, total):
    return "beta", correct + 1, total - correct + 1


def tolerance(population):
    """Of a chance. Larger populations are approximate, as docs/designs.md says."""
    return 1e-4 if population <= 513 else 0.005


def simulated(case, question, length):
    kinds = {"question": question, "prior": "Beta"}
    return judge(Plan(0, kinds, case, {}, {"length": length, "coverage": 0.95}))


@pytest.mark.parametrize("population", POPULATIONS)
def test_small_validation_studies_leave_a_census_short(population):
    case = Case(("beta", 2, 10), counts(45, 50), counts(28, 30), population=population)
    study, target = study_of(case), {"length": 0.1, "coverage": 0.95}
    right = oracle.criterion(case, "acc", 233, **target)
    assert study.average_coverage(233, length=0.1) == pytest.approx(
        right, abs=tolerance(population)
    )
    size = study.sample_size("acc", **target)
    assert (size.n, size.obstacle) == (None, "population")
    assert not simulated(case, "acc", 0.1).faults


@pytest.mark.parametrize(
    ("population", "n", "x"),
    [
        (300, 240, 36),
        (500, 400, 60),
        (500, 500, 75),
        (513, 400, 60),
        (800, 640, 96),
        (2000, 400, 60),
    ],
)
def test_a_result_from_much_of_a_population(population, n, x):
    case = Case(FLAT, counts(45, 50), counts(49, 50), population=population)
    ours, right = study_of(case).posterior(n=n, x=x), oracle.population_posterior(case, n, x)
    found, best = ours.interval(coverage=0.95), right.of_coverage(0.95, *case.rule)
    assert [found.lower, found.upper, ours.mean()] == pytest.approx(
        [best.lower, best.upper, right.mean()],
        abs=0.001 * best.length if population < 1000 else 1 / population,
    )


@pytest.mark.parametrize("population", POPULATIONS)
def test_a_wide_target_needs_a_small_part_of_a_population(population):
    case = Case(FLAT, counts(95, 100), counts(99, 100), population=population)
    target = {"length": 0.2, "coverage": 0.95}
    size = study_of(case).sample_size("acc", **target)
    assert size.n is not None
    before, at = (oracle.criterion(case, "acc", n, **target) for n in (size.n - 1, size.n))
    assert before - tolerance(population) < 0.95 <= at
    assert size.achieved == pytest.approx(at, abs=tolerance(population))


@pytest.mark.parametrize("question", ["acc", "alc"])
@pytest.mark.parametrize("pool_size", [5, 10, 20])
def test_pools_that_are_nearly_all_positive(pool_size, question):
    case = Case(FLAT, 0.95, counts(49, 50), pool_size=pool_size)
    assert not simulated(case, question, 0.1).faults


@pytest.mark.parametrize("found", [0, 1, 30])
def test_a_forecast_with_fewer_positives_than_the_false_ones(found):
    case = Case(("beta", 2, 10), counts(45, 50), 0.97, expect=(3000, found, 1))
    assert not simulated(case, "acc", 0.005).faults
    assert not simulated(replace(case, population=2000), "acc", 0.02).faults


@pytest.mark.parametrize(("n", "ratio"), [(30, 3), (25, 3), (40, 3), (30, 2), (30, 5)])
def test_coverage_that_jumps_between_neighbouring_outcomes(n, ratio):
    case = Case(("beta", 2.39, 1), ("pert", 0.625, 0.657, 0.718), ("beta", 725, 77), ratio=ratio)
    right = np.dot(*oracle.outcomes(case, n, length=0.32))
    assert study_of(case).average_coverage(n, length=0.32) == pytest.approx(right, abs=1e-4)
