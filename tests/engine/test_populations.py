"""A finite population, against its exact discrete posterior."""

import numpy as np
import pytest
from scipy import stats

from tests.engine.cases import TESTS, likely_outcome, log_uniform, ordinary_case, study_of
from tests.engine.comparison import average_errors, beyond_tolerance, typical_length
from tests.engine.oracle import survey as oracle
from tests.engine.oracle.case import Case

HERD = Case(("beta", 2, 60), population=150)


def random_survey(seed, test):
    rng = np.random.default_rng(400 + seed)
    population = int(log_uniform(rng, 10, 600))
    case = ordinary_case(rng, test, population=population)
    n = int(rng.integers(1, min(population, 120) + 1))
    return case, n, likely_outcome(rng, case, n)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("test", TESTS)
def test_posterior(test, seed):
    case, n, x = random_survey(seed, test)
    ours, right = study_of(case).posterior(n=n, x=x), oracle.population_posterior(case, n, x)
    assert ours.mean() == pytest.approx(right.mean(), rel=1e-4)
    assert ours.ppf(0.6) == pytest.approx(right.ppf(0.6))
    length = typical_length(case, n, x)
    for found, best in [
        (ours.interval(coverage=0.95), right.of_coverage(0.95, *case.rule)),
        (ours.interval(length=length), right.of_length(length, *case.rule)),
    ]:
        assert [found.lower, found.upper] == pytest.approx([best.lower, best.upper]), (case, n, x)
        assert found.coverage == pytest.approx(best.coverage, abs=1e-4)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("test", TESTS)
def test_averages(test, seed):
    case, n, x = random_survey(seed, test)
    length = typical_length(case, n, x)
    assert not beyond_tolerance(case, average_errors(case, n, length, 0.9)), (case, n, length)


def test_lengths_that_flicker_between_two_counts_are_all_summed():
    case = Case(("uniform", 0, 0.6), ratio=0.218, population=254)
    assert not beyond_tolerance(case, average_errors(case, 238, 0.02, 0.9))


@pytest.mark.parametrize("criterion", ["acc", "alc", "assurance"])
def test_the_size_stays_met_up_to_a_census(criterion):
    target = {"length": 0.04, "coverage": 0.95}
    values = np.array([oracle.criterion(HERD, criterion, n, **target) for n in range(151)])
    failed = {"acc": values < 0.95, "alc": values > 0.04, "assurance": values < 0.8}[criterion]
    size = study_of(HERD).sample_size(criterion, **target, probability=0.8)
    assert size.n == np.flatnonzero(failed).max() + 1


def test_a_census_with_a_perfect_test_leaves_no_doubt():
    interval = study_of(HERD).posterior(n=150, x=6).interval(coverage=0.9999)
    assert [interval.lower, interval.upper, interval.coverage] == pytest.approx([0.04, 0.04, 1])


def test_a_census_with_an_imperfect_test_can_fail():
    case = Case(("beta", 2, 10), 0.8, 0.9, population=100)
    size = study_of(case).sample_size("acc", length=0.04, coverage=0.95)
    census = oracle.criterion(case, "acc", 100, length=0.04, coverage=0.95)
    assert (size.n, size.obstacle) == (None, "population")
    assert size.limit == pytest.approx(census, abs=0.003)  # The tolerance of limits.
    assert study_of(case).average_coverage(100, length=0.04) == pytest.approx(census, abs=1e-4)


def test_a_huge_population_is_an_endless_one():
    case = Case(("beta", 2, 10), loss="quadratic", ratio=2, population=10**10)
    assert study_of(case).sample_size("acc", length=0.1, coverage=0.95).n == 211


@pytest.mark.parametrize(("se", "sp"), [(1, 1), (0.9, 1), (0.85, 0.99)])
@pytest.mark.parametrize(("threshold", "assumed"), [(0.05, 0), (0.1, 0.25), (0.3, 0.1)])
def test_threshold_decision(threshold, assumed, se, sp):
    """By enumeration: a flat prior makes each count of infected in the herd equally likely."""
    herd, counts = 80, np.arange(81)
    edge, truth = round(threshold * herd), round(assumed * herd)
    right_side = counts < edge if truth < edge else counts > edge

    def power(n):
        x = np.arange(n + 1)
        drawn = stats.hypergeom.pmf(x, herd, counts[:, None], n) if n else np.ones((81, 1))
        results = [
            np.convolve(stats.binom.pmf(x, k, se), stats.binom.pmf(x, n - k, 1 - sp))[: n + 1]
            for k in x
        ]
        chances = drawn @ results
        return chances[truth] @ (chances[right_side].sum(0) >= 0.95 * chances.sum(0))

    powers = np.array([power(n) for n in range(herd + 1)])
    n = np.flatnonzero(powers < 0.8).max() + 1
    study = study_of(Case(("beta", 1, 1), se, sp, population=herd))
    size = study.threshold_size(threshold, assumed=assumed, basis="posterior")
    assert size.n == (n if n <= herd else None)
    assert size.achieved == pytest.approx(powers[min(n, herd)], abs=1e-4)


def enumerated_size(population, steps):
    """ACC 95% under Beta(2, 10) and a perfect test, for intervals that span `steps` subjects."""

    def average_coverage(n):
        x, rest = np.arange(n + 1)[:, None], population - n
        undrawn = stats.betabinom.pmf(np.arange(rest + 1), rest, 2 + x, 10 + n - x)
        below = np.pad(undrawn, ((0, 0), (1, steps))).cumsum(axis=1)
        best = (below[:, steps + 1 :] - below[:, : -steps - 1]).max(axis=1)
        return stats.betabinom.pmf(x[:, 0], n, 2, 10) @ best

    return 1 + max(n for n in range(population + 1) if average_coverage(n) < 0.95)


def test_a_larger_population_needs_fewer_tests_only_where_the_interval_gains_a_subject():
    populations = np.array([98, 99, 100, 101, 109, 110])
    steps = populations // 10
    studies = [study_of(Case(("beta", 2, 10), population=int(size))) for size in populations]
    sizes = [study.sample_size("acc", length=0.1, coverage=0.95).n for study in studies]
    assert sizes == list(map(enumerated_size, populations, steps))
    assert list(np.diff(sizes) < 0) == list(np.diff(steps) > 0)
    assert (np.diff([enumerated_size(size, 9) for size in populations]) > 0).all()
