"""Decisions about a threshold on the posterior basis, freedom from disease included."""

import numpy as np
import pytest
from scipy import stats

from bayesss import Beta, Study, Uniform
from tests.engine.cases import TESTS, ordinary_case, study_of
from tests.engine.oracle import survey as oracle


@pytest.mark.parametrize(("sensitivity", "expected"), [(1, 298), (0.78, 382)])
def test_freedom_from_disease(sensitivity, expected):
    study = Study(prior=Beta(1, 1), sensitivity=sensitivity)
    size = study.threshold_size(0.01, assumed=0, basis="posterior")
    assert (size.n, size.cutoff, size.side) == (expected, 0, "below")


def test_power_is_first_reached_at_124_and_kept_from_157():
    study, sizes = Study(prior=Beta(1, 1)), np.arange(400)
    power = study.threshold_power(sizes, 0.05, assumed=0.1, confidence=0.95, basis="posterior")
    assert sizes[power >= 0.8].min() == 124
    assert study.threshold_size(0.05, assumed=0.1, basis="posterior").n == 157


@pytest.mark.parametrize(
    ("a", "b", "threshold", "assumed", "power"),
    [
        (1, 1, 0.05, 0.1, 0.8),
        (2, 10, 0.2, 0.12, 0.9),
        (0.5, 0.5, 0.01, 0.002, 0.8),
        (1, 1, 0.5, 0.56, 0.5),
        (9, 1, 0.95, 0.99, 0.99),
    ],
)
def test_a_perfect_test_against_a_scan_of_every_size(a, b, threshold, assumed, power):
    side = "below" if assumed < threshold else "above"
    study = Study(prior=Beta(a, b))
    size = study.threshold_size(threshold, assumed=assumed, power=power, basis="posterior")

    def concluding(n):
        x = np.arange(n + 1)
        below = stats.beta.cdf(threshold, a + x, b + n - x)
        return x[(below if side == "below" else 1 - below) >= 0.95]

    sizes = range(size.n - 1, 2 * size.n)
    powers = np.array([stats.binom.pmf(concluding(n), n, assumed).sum() for n in sizes])
    assert powers[0] < power <= powers[1:].min()
    assert (size.side, size.cutoff) == (side, concluding(size.n)[-1 if side == "below" else 0])
    assert size.achieved == pytest.approx(powers[1])


@pytest.mark.parametrize("more", [{}, {"pool_size": 3}])
@pytest.mark.parametrize(("threshold", "assumed"), [(0.9, 0.05), (0.2, 0.9)])
@pytest.mark.parametrize("test", TESTS)
def test_power_against_the_oracle(test, threshold, assumed, more):
    case = ordinary_case(np.random.default_rng(11), test, **more)
    prior = oracle.posterior(case, 0, 0)
    threshold, assumed = prior.ppf(threshold), prior.ppf(assumed)
    expected, _ = oracle.threshold_power(case, 150, threshold, assumed, 0.9)
    power = study_of(case).threshold_power(
        150, threshold, assumed=assumed, confidence=0.9, basis="posterior"
    )
    assert power == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("basis", ["posterior", "error_rate", "both"])
def test_false_positives_of_unknown_rate_can_hide_the_answer_for_ever(basis):
    study = Study(prior=Beta(1, 1), specificity=Uniform(0.9, 1))
    size = study.threshold_size(0.01, assumed=0, basis=basis)
    assert (size.n, size.obstacle) == (None, "limit")


def test_a_perfect_test_is_never_blamed_for_a_tiny_difference():
    size = Study().threshold_size(0.5, assumed=0.50001)
    assert (size.n, size.obstacle) == (None, "maximum")
