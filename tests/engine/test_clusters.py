"""Clusters, against the exact convolution of their counts and against simulated surveys."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import special, stats

from bayesss import Beta, Design, Study
from tests.engine import simulation
from tests.engine.cases import study_of
from tests.engine.convolution import EDGES, exact_joint, gaps
from tests.engine.oracle.case import Case
from tests.engine.oracle.groups import log_total_chance, total_chances

COVERAGE, POWER, ASSURANCE = 0.004, 0.01, 0.03
SHAPES = [(30, 0.1), (10, 0.5)]


@pytest.mark.parametrize("count", [2, 5, 30])
@pytest.mark.parametrize(("size", "icc"), SHAPES)
@pytest.mark.parametrize(
    "case",
    [
        Case(("beta", 1, 1)),
        Case(("beta", 1, 200)),
        Case(("beta", 2, 10), 0.9, 0.97, "quadratic", 2),
    ],
    ids=["flat", "rare", "fixed test"],
)
def test_precision_against_the_convolution(case, size, icc, count):
    found = gaps(case, count, size, icc)
    assert [found["acc"], found["alc"]] == pytest.approx([0, 0], abs=COVERAGE)
    assert abs(found["length"]) < 0.01
    assert abs(found["assurance"]) < ASSURANCE


@pytest.mark.parametrize("n", [60, 75, 600, 6000])
@pytest.mark.parametrize(("size", "icc"), SHAPES)
@pytest.mark.parametrize("truth", [0.005, 0.1, 0.6])
def test_power_of_any_cutoff_against_the_convolution(truth, size, icc, n):
    at_most = total_chances(n, 0.9 * truth + 0.01 * (1 - truth), size, icc).cumsum()
    study = Study(sensitivity=0.9, specificity=0.99, design=Design(cluster_size=size, icc=icc))
    for cutoff in np.unique(np.searchsorted(at_most, [0.05, 0.5, 0.95])):
        stated = study.threshold_power(n, 0.9, assumed=truth, cutoff=cutoff)
        assert stated == pytest.approx(at_most[cutoff], abs=0.001)


@pytest.mark.parametrize("count", [2, 10])
@pytest.mark.parametrize(("size", "icc"), SHAPES)
@pytest.mark.parametrize("prior", [("beta", 2, 10), ("beta", 1, 100)], ids=str)
def test_an_uncertain_test_against_simulated_surveys(prior, size, icc, count):
    """Each tolerance has three standard errors added."""
    case, clusters = (
        Case(prior, ("beta", 46, 6), ("beta", 198, 4)),
        {"cluster_size": size, "icc": icc},
    )
    n, study, rng = count * size, study_of(case, **clusters), np.random.default_rng(count)
    length = float(study.average_length(n, coverage=0.95))
    truth, x = simulation.simulate(rng, case, n, 200_000, **clusters)
    seen, which = np.unique(x, return_inverse=True)
    found = study.posterior(n=n, x=seen).interval(length=length)
    assert simulation.holds(found.lower[which], found.upper[which], truth).mean() == pytest.approx(
        study.average_coverage(n, length=length), abs=COVERAGE + 0.0015
    )
    assert np.mean(found.coverage[which] >= 0.95) == pytest.approx(
        study.assurance(n, length=length, coverage=0.95), abs=ASSURANCE + 0.003
    )
    _, x = simulation.simulate(rng, case, n, 200_000, truth=0.1, **clusters)
    for cutoff in np.quantile(x, [0.05, 0.8]).astype(int):
        stated = study.threshold_power(n, 0.9, assumed=0.1, cutoff=cutoff)
        assert stated == pytest.approx(np.mean(x <= cutoff), abs=POWER + 0.003)


def test_an_earlier_round_counts_as_its_clusters_do():
    case, clusters = Case(("beta", 1, 1)), {"cluster_size": 30, "icc": 0.1}
    joint = exact_joint(case, 300, 30, 0.1)[:, 6]
    study = study_of(replace(case, earlier=(300, 6, 1)), **clusters)
    found = study.posterior(n=0, x=0).interval(coverage=0.95)
    held = np.ptp(np.interp([found.lower, found.upper], EDGES, joint)) / joint[-1]
    assert held == pytest.approx(0.95, abs=COVERAGE)


def test_clusters_without_correlation_are_single_tests():
    study = Study(Beta(2, 10), design=Design(cluster_size=20, icc=0))
    assert study.posterior(n=200, x=17).cdf(0.1) == pytest.approx(stats.beta.cdf(0.1, 19, 193))


def test_clusters_that_are_all_alike_count_as_one_test_each():
    study = Study(Beta(2, 10), design=Design(cluster_size=20, icc=1))
    assert study.posterior(n=600, x=0).cdf(0.1) == pytest.approx(
        stats.beta.cdf(0.1, 2, 40), abs=1e-4
    )


@pytest.mark.parametrize("x", [0, 1, 40, 205])
def test_the_simulator_weighs_a_result_by_the_convolution(x):
    q = np.array([0.001, 0.2, 0.9])
    right = np.log([total_chances(205, each, 20, 0.1)[x] for each in q])
    assert log_total_chance(205, x, q, 20, 0.1) == pytest.approx(right, abs=1e-6)


def test_the_simulator_weighs_a_huge_result_as_nearly_normal():
    q = special.expit(np.array([-0.002, 0, 0.002]))
    right = stats.norm.logpdf(5e6, 1e7 * q, np.sqrt(1e7 * q * (1 - q) * 2.9))
    assert log_total_chance(10**7, 5 * 10**6, q, 20, 0.1) == pytest.approx(right, abs=0.001)


@pytest.mark.parametrize("size", [5, 20, 60])
def test_the_power_with_clusters_that_are_all_alike_is_binomial(size):
    # 6 positives of 50 are the fewest with a chance of at most 5% at the threshold.
    assert stats.binom.sf(5, 50, 0.05) <= 0.05 < stats.binom.sf(4, 50, 0.05)
    study = Study(design=Design(cluster_size=size, icc=1))
    power = study.threshold_power(50 * size, 0.05, assumed=0.1, basis="error_rate")
    assert power == pytest.approx(stats.binom.sf(5, 50, 0.1), abs=1e-3)
