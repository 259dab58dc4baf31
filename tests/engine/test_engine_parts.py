"""The likelihoods, the posteriors, the sum and the search, each alone."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

from bayesss import Beta, CalculationError, Pert, Study, Uniform
from bayesss.engine.accuracy import ONE_POSTERIOR, Effort
from bayesss.engine.likelihood.assay import Assay, Quadrature, Status
from bayesss.engine.likelihood.finite_population import FinitePopulation
from bayesss.engine.likelihood.moments import log_moment
from bayesss.engine.likelihood.pools import PooledTest
from bayesss.engine.numerics.panels import log_beta_kernel, tabulate
from bayesss.engine.numerics.roots import Peak
from bayesss.engine.posterior.beta import BetaDensities
from bayesss.engine.posterior.continuous import Continuous
from bayesss.engine.posterior.discrete import Discrete
from bayesss.engine.posterior.protocols import Choices
from bayesss.engine.posterior.tabulated import TabulatedDensities
from bayesss.engine.sizing import summaries
from bayesss.engine.sizing.experiment import Outcomes
from bayesss.engine.sizing.outcome_sum import LikelyShares, OutcomeSum
from bayesss.engine.sizing.search import Probe, Search, find_sizes
from tests.engine.oracle import latent
from tests.engine.oracle.case import shape

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

ROW = np.zeros(1, dtype=int)
SE, SP = ("pert", 0.7, 0.9, 1), ("beta", 40, 2)
ASSAY = Assay(Pert(*SE[1:]), Beta(*SP[1:]))
EFFORT = Effort(ONE_POSTERIOR, tolerance=1e-6, first=18, depth=14)


def test_a_moment_on_a_range():
    right = integrate.quad(lambda c: c**30 * (1 - c) ** 5 / 0.3, 0.6, 0.9)[0]
    found = log_moment(Uniform(0.6, 0.9), np.array([30.0]), np.array([5.0]))
    assert np.exp(found) == pytest.approx(right, rel=1e-8)


@pytest.mark.parametrize("order", [0, 34], ids=["ridge", "gauss"])
@pytest.mark.parametrize("x", [2, 25, 60, 115])
def test_the_likelihood_equals_the_sum_over_true_positives(x, order):
    n, p = 120, np.array([[0.01, 0.2, 0.6, 0.97]])
    true = stats.binom.pmf(np.arange(n + 1)[:, None], n, p)
    right = latent.misclassification(n, shape(SE), shape(SP))[x] @ true / special.comb(n, x)
    rule = Quadrature(ROW + order, ROW + order, ROW > 0)
    found = ASSAY.log_likelihood(Status(p, 1 - p), x * 1.0, n - x * 1.0, rule, ONE_POSTERIOR)
    assert found.ravel() == pytest.approx(np.log(right), abs=2e-4)


def test_endless_data_give_the_density_of_q():
    """With uniform Se and Sp at p = 1/2, q is the sum of two uniforms: a trapezoid."""
    assay, n = Assay(Uniform(0.6, 1), Uniform(0.8, 1)), 1e10
    half, rule = np.full((1, 1), 0.5), Quadrature(ROW, ROW, ROW == 0)
    for q, density in [(0.35, 2.5), (0.45, 5)]:
        found = assay.log_likelihood(Status(half, half), n * q, n * (1 - q), rule, ONE_POSTERIOR)
        assert np.exp(found - special.betaln(n * q + 1, n * (1 - q) + 1)) == pytest.approx(
            density, rel=1e-3
        )


def test_pools_and_their_inverse():
    test = PooledTest(Assay(Uniform(0.9, 0.9), Uniform(0.98, 0.98)), 10)
    q = 0.9 * (1 - 0.97**10) + 0.02 * 0.97**10
    assert test.chance(np.array(0.03)) == pytest.approx(q)
    assert test.implied_prevalence(np.array([0.01, q, 0.95])) == pytest.approx([0, 0.03, 1])


@pytest.mark.parametrize("infected", [range(61), range(40, 61), range(7, 8)])
def test_draws_from_a_population(infected):
    n, x = 25, np.arange(26.0)
    drawn = stats.hypergeom.pmf(x[:, None], 60, np.array(infected), n)
    right = latent.misclassification(n, shape(SE), shape(SP)) @ drawn
    found = FinitePopulation(ASSAY, 60).log_chances(
        n, x, infected, np.zeros(len(infected)), ONE_POSTERIOR
    )
    assert np.exp(found) == pytest.approx(right, rel=1e-6)


def test_draws_too_unlikely_for_floats_keep_their_logs():
    sampling = FinitePopulation(Assay(Uniform(0.9, 0.9), Uniform(0.999, 0.999)), 500)
    found = sampling.log_chances(400, np.array([390.0]), range(1), np.zeros(1), ONE_POSTERIOR)
    assert found.item() == pytest.approx(stats.binom.logpmf(390, 400, 0.001))


def test_a_census_with_false_positives_alone_is_a_shifted_beta_binomial():
    sampling, x = FinitePopulation(Assay(Uniform(1, 1), Beta(53, 1)), 2500), np.arange(600.0, 700)
    found = sampling.log_chance(x * 0 + 2500, x, x * 0 + 0.24, ONE_POSTERIOR)
    assert found == pytest.approx(stats.betabinom.logpmf(x - 600, 1900, 1, 53))


def beta_3_18(kind):
    if kind == "closed form":
        return Continuous(BetaDensities(2, 10, np.ones(1), np.full(1, 8.0)), 0, 1, 1e-6)
    guess = Peak(np.zeros(1), np.ones(1))
    table = tabulate(lambda _, t: log_beta_kernel(1, 8, t), (2, 10), guess, ROW, ONE_POSTERIOR)
    return Continuous(TabulatedDensities(2, 10, table), 0, 1, 1e-6)


@pytest.mark.parametrize("kind", ["closed form", "tabulated"])
@pytest.mark.parametrize("order", [0, 1, 2])
def test_partial_moments(kind, order):
    posterior, right = beta_3_18(kind), stats.beta(3, 18)
    tails = posterior.log_tails(ROW, order, np.array([0.05]), np.array([0.4]))
    assert np.exp(tails).ravel() == pytest.approx(
        [
            right.expect(lambda p: (0.05 - p) ** order, ub=0.05),
            right.expect(lambda p: (p - 0.4) ** order, lb=0.4),
        ],
        rel=1e-4,
    )
    assert posterior.mean(ROW) == pytest.approx(right.mean())
    assert posterior.log_evidence == pytest.approx(special.betaln(3, 18) - special.betaln(2, 10))


@pytest.mark.parametrize("kind", ["closed form", "tabulated"])
def test_the_solver_meets_the_papers_condition_for_linear_loss(kind):
    posterior, right, choices = beta_3_18(kind), stats.beta(3, 18), Choices(ROW, 1, np.log([4.0]))
    lower = optimize.brentq(lambda p: right.cdf(p) - 4 * right.sf(p + 0.1), 0, 0.9)
    assert posterior.optimal_intervals(choices, np.array([0.1])).lower == pytest.approx(lower, 1e-5)
    length = posterior.shortest_lengths(choices, np.array([0.95]))
    assert length == pytest.approx(right.isf(0.01) - right.ppf(0.04), rel=1e-5)


def test_discrete_intervals_end_on_counts():
    mass = np.array([[0.1, 0.2, 0.4, 0.25, 0.05]])
    posterior, choices = Discrete(10, np.full(1, 3.0), np.log(mass)), Choices(ROW, 0, np.zeros(1))
    found = posterior.optimal_intervals(choices, np.array([0.19]))
    assert [*found.lower, *found.upper, *found.coverage] == pytest.approx([0.5, 0.6, 0.65])
    assert posterior.shortest_lengths(choices, np.array([0.9])) == pytest.approx(0.3)


def summed(log_chance, likely):
    """The chance of at least 2,100 positives of 10,000."""

    def solve(wanted):
        return log_chance(wanted.x), np.log((wanted.x + 0.5) / 2100)

    total = OutcomeSum(np.full(1, 1e4), solve, EFFORT, np.zeros(1), smooth=True)
    shares = LikelyShares(*np.reshape(likely, (4, 1)))
    results, sound = total.summarise(shares, lambda grid: summaries.chance(grid, 1e-6, 0))
    return results[0, 0], sound[0]


@pytest.mark.parametrize("likely", [(0.1, 0.2, 0.3, 0.02), (0.7, 0.8, 0.9, 0.02)])
def test_the_sum_finds_the_mass_wherever_it_starts(likely):
    right = stats.betabinom(10_000, 200, 800)
    assert summed(right.logpmf, likely) == (pytest.approx(right.sf(2099), abs=1e-6), True)


@pytest.mark.parametrize("factor", [0.5, 1.01])
def test_chances_that_do_not_add_up_fail_the_check(factor):
    _, sound = summed(lambda x: stats.binom.logpmf(x, 1e4, 0.2) + np.log(factor), (0, 0.2, 1, 0.1))
    assert not sound


def test_a_failed_check_gives_an_error_and_no_number(monkeypatch):
    right = Outcomes.log_chance
    monkeypatch.setattr(Outcomes, "log_chance", lambda self: right(self) + 0.1)
    with pytest.raises(CalculationError):
        Study().sample_size("acc", length=0.1, coverage=0.95)


def test_a_first_try_that_fails_is_repeated_with_more_care(monkeypatch):
    study, right = Study(prior=Beta(2, 10)), Outcomes.log_chance
    usual = study.average_coverage(200, length=0.1)

    def faulty_unless_fine(self):
        return right(self) + (self.accuracy.density > 5e-7)

    monkeypatch.setattr(Outcomes, "log_chance", faulty_unless_fine)
    assert replace(study).average_coverage(200, length=0.1) == pytest.approx(usual, abs=1e-5)


@pytest.mark.parametrize("guess", [3, 500, 90_000])
def test_the_search_finds_the_last_failure_of_a_sawtooth(guess):
    def value(n):
        return n / 1000 - 1 + (n % 37) / 300

    def probe(_, sizes):
        return [Probe(n, value(n), value(n) >= 0, n / 1000 - 1, n // 37 + 1) for n in sizes]

    (found,) = find_sizes([Search(guess, largest=10**6, resolution=0, ripple=0)], probe)
    assert found.size == max(n for n in range(2000) if value(n) < 0) + 1
