"""Surveys as they really happen, subject counts and test errors drawn at random.

Only `simulated_coverage` calls the product, for the intervals that it puts to the test.
"""

from typing import NamedTuple

import numpy as np
from scipy import interpolate, special

from tests.engine.cases import draw, study_of
from tests.engine.oracle.case import shape
from tests.engine.oracle.groups import herd_accuracy, log_total_chance

# More clusters than this are drawn in as many groups, each with its clusters' total variance.
MOST_CLUSTERS = 100
# The share of proposals that is spread far into a prior's tails, and their scale in logits.
_STRAYS, _STRAY_SCALE = 0.15, 3.0


class Worlds(NamedTuple):
    """Weighted draws of the prevalence and of the test's error, which all rounds share.

    Where herds are the unit, `se` and `sp` are the herd's that follow from the animal's drawn.
    """

    p: np.ndarray
    se: np.ndarray
    sp: np.ndarray
    weight: np.ndarray

    @property
    def effective_size(self):
        return 1 / np.square(self.weight).sum()


def chance_of_positive(case, p, se, sp):
    share = 1 - (1 - p) ** case.pool_size
    return np.clip(share * se + (1 - share) * (1 - sp), 0, 1)


def worlds(rng, case, size, seen=(), *, truth=None, cluster_size=1, icc=0.0):
    """From the joint prior given the surveys `seen`, each (n, x, weight), by importance sampling.

    Half of the prevalences are proposed where the counts point, so that a large survey leaves
    many useful draws. The other half bounds the weights.
    """
    seen = [each for each in seen if each and each[0]]
    if not seen:
        p = draw(rng, case.prior, size) if truth is None else np.full(size, float(truth))
        se, sp = draw(rng, case.sensitivity, size), draw(rng, case.specificity, size)
        return Worlds(p, *herd_accuracy(case.herd, se, sp), np.full(size, 1 / size))

    # For clusters, these counts only aim the proposals. The exact likelihood weighs them.
    positives, negatives = sum(
        np.array((x, n - x)) * weight / (1 + (min(n, cluster_size) - 1) * icc)
        for n, x, weight in seen
    )
    stated = case.prior, case.sensitivity, case.specificity
    p, *test = (_propose(rng, each, size) for each in stated)
    se, sp = herd_accuracy(case.herd, *test)
    prior, half, pool = shape(case.prior), size // 2, case.pool_size
    with np.errstate(all="ignore"):
        aimed = rng.beta(positives + 1, negatives + 1, half)
        share = (aimed - 1 + sp[:half]) / (se + sp - 1)[:half]
        p[:half] = 1 - (1 - share) ** (1 / pool)
        possible = (prior.low < p) & (p < prior.high)
        p, se, sp = p[possible], se[possible], sp[possible]
        q = chance_of_positive(case, p, se, sp)
        log_likelihood = _log_beta(q, positives + 1, negatives + 1)
        pointed = np.exp(log_likelihood) * abs(se + sp - 1) * pool * (1 - p) ** (pool - 1)
        if cluster_size > 1 and icc > 0:
            log_likelihood = _log_clustered(seen, q, cluster_size, icc)
        density, proposed = _densities(case.prior, p)
        log_weight = log_likelihood + np.log(density / (proposed + pointed))
        for each, values in zip(stated[1:], test, strict=True):
            if not shape(each).fixed:
                log_weight += np.log(np.divide(*_densities(each, values[possible])))
    weight = np.exp(log_weight - log_weight.max())
    kept = weight > 1e-12
    return Worlds(p[kept], se[kept], sp[kept], weight[kept] / weight[kept].sum())


def survey(rng, case, n, world, *, cluster_size=1, icc=0.0, known=False):
    """Each world's true prevalence and its positives in n tests.

    A population is infected by chance, unless its share is `known`.
    """
    p, se, sp, _ = world
    if cluster_size > 1 and icc > 0:
        return p, _clustered(rng, chance_of_positive(case, p, se, sp), n, cluster_size, icc)
    if size := case.population:
        infected = np.rint(size * p).astype(int) if known else rng.binomial(size, p)
        true, p = rng.hypergeometric(infected, size - infected, n), infected / size
    else:
        true = rng.binomial(n, 1 - (1 - p) ** case.pool_size)
    return p, rng.binomial(true, se) + rng.binomial(n - true, 1 - sp)


def prevalence_given(rng, case, n, x, world):
    """The true prevalence in worlds that were drawn given x positives of n."""
    p, se, sp, _ = world
    if not case.population:
        return p
    found, missed = p * se, p * (1 - se)
    infected = (
        rng.binomial(x, found / (found + (1 - p) * (1 - sp)))
        + rng.binomial(n - x, missed / (missed + (1 - p) * sp))
        + rng.binomial(case.population - n, p)
    )
    return infected / case.population


def simulate(rng, case, n, surveys, *, truth=None, **clusters):
    """Each survey's true prevalence (drawn from the prior unless given) and its positives."""
    world = worlds(rng, case, surveys, truth=truth)
    return survey(rng, case, n, world, known=truth is not None, **clusters)


def flagged_herds(rng, herd, infected, se, sp):
    """Whether each herd is positive, with every animal drawn and tested."""
    if herd.size is None:
        sick = rng.random((infected.size, herd.sampled)) < herd.within
    else:
        places = np.tile(np.arange(herd.size), (infected.size, 1))
        sick = rng.permuted(places, axis=1)[:, : herd.sampled] < herd.infected
    chance = np.where(sick & infected[:, None], se[:, None], 1 - sp[:, None])
    return (rng.random(chance.shape) < chance).sum(axis=1) >= herd.reactors


def holds(lower, upper, truth):
    return (lower - 1e-12 <= truth) & (truth <= upper + 1e-12)


def simulated_coverage(rng, case, n, surveys, target, **clusters):
    """The share of surveys whose interval holds the truth, and the intervals' mean length."""
    truth, positives = simulate(rng, case, n, surveys, **clusters)
    seen, which = np.unique(positives, return_inverse=True)
    interval = study_of(case, **clusters).posterior(n=n, x=seen).interval(**target)
    lower, upper = interval.lower[which], interval.upper[which]
    return np.mean(holds(lower, upper, truth)), np.mean(upper - lower)


def _clustered(rng, q, n, cluster_size, icc):
    """Each cluster has its own chance of a positive test, so that results correlate by icc."""
    q, total = np.clip(q, 1e-12, 1 - 1e-12), 0
    for clusters in np.array_split(np.arange(n // cluster_size), MOST_CLUSTERS):
        if tests := clusters.size * cluster_size:
            strength = (tests - 1) / ((cluster_size - 1) * icc) - 1
            total += rng.binomial(tests, rng.beta(q * strength, (1 - q) * strength))
    return total + np.zeros(q.size, int)


def _log_clustered(seen, q, cluster_size, icc):
    """The exact log likelihood, on a spline whose knots crowd where the draws do."""
    t = special.logit(np.clip(q, 1e-12, 1 - 1e-12))
    knots = np.append(np.quantile(t, np.linspace(0, 1, 30)), np.linspace(t.min(), t.max(), 30))
    knots = np.unique(knots.round(5))
    logs = sum(
        weight * log_total_chance(n, int(x), special.expit(knots), cluster_size, icc)
        for n, x, weight in seen
    )
    return interpolate.CubicSpline(knots, logs)(t)


def _propose(rng, stated, size):
    a, b, low, high = shape(stated)
    if low == high:
        return np.full(size, float(low))
    z, strays = rng.beta(a, b, size), rng.random(size) < _STRAYS
    z[strays] = special.expit(rng.logistic(np.log(a / b), _STRAY_SCALE, strays.sum()))
    return low + (high - low) * np.clip(z, 1e-14, 1 - 1e-14)


def _densities(stated, values):
    """That of the prior, and that of `_propose`."""
    a, b, low, high = shape(stated)
    z = np.clip((values - low) / (high - low), 1e-14, 1 - 1e-14)
    prior = np.exp(_log_beta(z, a, b))
    level = special.expit((special.logit(z) - np.log(a / b)) / _STRAY_SCALE)
    stray = level * (1 - level) / (_STRAY_SCALE * z * (1 - z))
    return prior / (high - low), ((1 - _STRAYS) * prior + _STRAYS * stray) / (high - low)


def _log_beta(z, a, b):
    return special.xlogy(a - 1, z) + special.xlog1py(b - 1, -z) - special.betaln(a, b)
