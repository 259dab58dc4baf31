"""Posteriors, outcome probabilities and criteria, one outcome at a time."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
from scipy import interpolate, special, stats

from . import latent, quadrature
from .case import Case, Shape, shape
from .continuous import REACH, TINY, Continuous, LogFunction, locate, log_kernel, refine
from .discrete import Discrete

LARGEST_SUM = 3500
NEGLIGIBLE = 1e-11
_KNOTS = np.sinh(np.linspace(-1, 1, 1201) * np.arcsinh(REACH))


def posterior(case: Case, n: float, x: float, *, by_quadrature: bool = False) -> Continuous:
    """Its `log_evidence` leaves out the binomial coefficient."""
    if case.earlier:
        tested, positive, weight = case.earlier
        n, x = n + weight * tested, x + weight * positive
    prior, se, sp = shape(case.prior), shape(case.sensitivity), shape(case.specificity)

    def direct(u: np.ndarray) -> np.ndarray:
        return quadrature.log_likelihood(n, x, *_shares(prior, case.pool_size, u), se, sp)

    if not case.uncertain:
        return Continuous(prior, direct)
    if by_quadrature or n > LARGEST_SUM or n % 1 or x % 1:
        spline = _interpolated(direct, partial(log_kernel, prior.a, prior.b))
        # After a large survey, a small shape leaves a narrow spike beside a wide plateau.
        return Continuous(prior, spline, 32_000 if n > 20_000 else 2000)
    values = _summed(int(n), prior, se, sp, case.pool_size)[int(x)] - _log_choose(n, x)
    return Continuous(prior, interpolate.CubicSpline(_KNOTS, values, extrapolate=True))


def population_posterior(case: Case, n: int, x: int) -> Discrete:
    assert case.population
    test = shape(case.sensitivity), shape(case.specificity)
    joint = _drawn(n, case.population, shape(case.prior))
    return Discrete(latent.misclassification(n, *test)[x] @ joint)


@lru_cache(maxsize=4)
def predictive(case: Case, n: int) -> np.ndarray:
    """m(x) for x from 0 to n. A population's size does not change it."""
    if case.expect is not None and isinstance(case.expect[0], str):
        return predictive(replace(case, prior=case.expect, expect=None, earlier=None), n)
    past = [survey for survey in (case.earlier, case.expect) if survey]
    seen, found = (sum(survey[i] * survey[2] for survey in past) for i in (0, 1))
    plain, x = replace(case, expect=None, earlier=None), np.arange(n + 1)
    if past or case.pool_size > 1:
        logs = [posterior(plain, n + seen, each + found).log_evidence for each in x]
        logs = logs + _log_choose(n, x) - posterior(plain, seen, found).log_evidence
        return np.asarray(np.exp(logs))
    test = shape(case.sensitivity), shape(case.specificity)
    return np.asarray(latent.misclassification(n, *test) @ latent.successes(n, shape(case.prior)))


def outcomes(
    case: Case, n: int, *, length: float | None = None, coverage: float | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """m(x), and each outcome's coverage at `length` or its length at `coverage`."""
    weights, values = predictive(case, n), np.zeros(n + 1)
    for x in np.flatnonzero(weights > NEGLIGIBLE):
        values[x] = measure(case, n, int(x), length, coverage)
    return weights * (weights > NEGLIGIBLE), values


def measure(case: Case, n: int, x: int, length: float | None, coverage: float | None) -> float:
    after = population_posterior(case, n, x) if case.population else posterior(case, n, x)
    if length is not None:
        return after.of_length(length, *case.rule).coverage
    assert coverage is not None
    return after.of_coverage(coverage, *case.rule).length


def criterion(case: Case, name: str, n: int, *, length: float, coverage: float) -> float:
    if name == "alc":
        return float(np.dot(*outcomes(case, n, coverage=coverage)))
    weights, covered = outcomes(case, n, length=length)
    return float(weights @ (covered if name == "acc" else covered >= coverage))


def large_average(
    case: Case, n: int, *, length: float | None = None, coverage: float | None = None
) -> float:
    """ACC or ALC for a fixed test where outcomes are too many: splines through 500 of them."""

    def log_weights(x: np.ndarray) -> np.ndarray:
        return np.asarray([posterior(case, n, k).log_evidence for k in x] + _log_choose(n, x))

    first, last = 0, n
    for _ in range(3):
        x = _spread(first, last, 40)
        logs = log_weights(x)
        likely = np.flatnonzero(logs > logs.max() - 30)
        first, last = x[max(likely[0] - 1, 0)], x[min(likely[-1] + 1, x.size - 1)]
    x, every = _spread(first, last, 500), np.arange(first, last + 1)
    values = list(map(partial(measure, case, n, length=length, coverage=coverage), x))
    weights = np.exp(interpolate.CubicSpline(x, log_weights(x))(every))
    return float(weights @ interpolate.PchipInterpolator(x, values)(every) / weights.sum())


def threshold_power(
    case: Case, n: int, threshold: float, assumed: float, confidence: float
) -> tuple[float, np.ndarray]:
    """The chance of the right conclusion, and the outcomes that lead to it."""
    below = np.array([posterior(case, n, x).cdf(threshold) for x in range(n + 1)])
    concludes = (below if assumed < threshold else 1 - below) >= confidence
    return float(given_prevalence(case, n, assumed) @ concludes), np.flatnonzero(concludes)


def given_prevalence(case: Case, n: int, prevalence: float) -> np.ndarray:
    """P(x | prevalence), averaged over the priors of the test."""
    true = stats.binom.pmf(np.arange(n + 1), n, 1 - (1 - prevalence) ** case.pool_size)
    test = shape(case.sensitivity), shape(case.specificity)
    return np.asarray(latent.misclassification(n, *test) @ true)


def _interpolated(costly: LogFunction, log_prior: LogFunction) -> LogFunction:
    """A shape-preserving spline, with cells split until it predicts a point inside each."""
    knots, values = refine(lambda u: costly(u) + log_prior(u), 60)
    values, doubted = values - log_prior(knots), knots[:-1]
    for _ in range(14):
        spline = interpolate.PchipInterpolator(knots, values)
        log_mass = values + log_prior(knots)
        cell = np.searchsorted(knots, doubted)
        depth = log_mass.max() - np.maximum(log_mass[cell], log_mass[cell + 1])
        # An end that lies on a spike is balanced by one far out in the other tail.
        cell, weight = cell[depth < 650], (1 + depth[depth < 650]) ** -1.5
        if not 0 < cell.size < 1000:
            break
        # Off centre, since equal errors in the slopes at both ends cancel in the middle.
        middles = 0.6 * knots[cell] + 0.4 * knots[cell + 1]
        found = costly(middles)
        wrong = abs(found - spline(middles)) * weight > 2e-5
        doubted = np.r_[knots[cell[wrong]], middles[wrong]]
        knots, first = np.unique(np.r_[knots, middles], return_index=True)
        values = np.r_[values, found][first]
    return interpolate.PchipInterpolator(knots, values)


def _spread(first: int, last: int, count: int) -> np.ndarray:
    position = np.sin(np.sin(np.linspace(0, np.pi / 2, count)) ** 2 * np.pi / 2) ** 2
    return np.unique(np.rint(first + (last - first) * position).astype(int))


def _shares(prior: Shape, pool_size: int, u: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The chances that what is tested is truly positive, and truly negative."""
    p, rest = locate(prior, u)
    if pool_size == 1:
        return p, rest
    return -np.expm1(pool_size * np.log1p(-np.minimum(p, 1 - 1e-16))), rest**pool_size


@lru_cache(maxsize=4)
def _summed(n: int, prior: Shape, se: Shape, sp: Shape, pool_size: int) -> np.ndarray:
    """log P(x | prevalence), indexed [x, knot]."""
    share, rest = _shares(prior, pool_size, _KNOTS)
    y = np.arange(n + 1)[:, None]
    true = np.exp(_log_choose(n, y) + special.xlogy(y, share) + special.xlogy(n - y, rest))
    return np.asarray(np.log(latent.misclassification(n, se, sp) @ true + TINY))


@lru_cache(maxsize=4)
def _drawn(n: int, population: int, prior: Shape) -> np.ndarray:
    """P(y positives drawn and k in the population), indexed [y, k]."""
    y, k = np.arange(n + 1)[:, None], np.arange(population + 1)
    ways = _log_choose(k, y) + _log_choose(population - k, n - y) - _log_choose(population, n)
    return np.asarray(np.exp(ways) * latent.successes(population, prior))


def _log_choose(n: float | np.ndarray, k: float | np.ndarray) -> np.ndarray:
    return np.asarray(special.gammaln(n + 1) - special.gammaln(k + 1) - special.gammaln(n - k + 1))
