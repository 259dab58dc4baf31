"""From the test of an animal to the test of a herd (Martin, Shoukri and Thorburn, 1992).

A herd is positive on at least r positives among s animals. With y of those infected:

    herd sensitivity = Σ_y P(y) P(Binomial(y, Se) + Binomial(s - y, 1 - Sp) ≥ r)
    herd specificity = P(Binomial(s, 1 - Sp) < r)

Where Se or Sp is uncertain, each of the two is taken as a Beta on its range: the one that best
predicts the count in a survey of a few hundred herds. That suffices for an uncertain Se. An
uncertain Sp gives both a shape that no Beta follows, so the likelihood is then summed over Se and
Sp themselves.
"""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
from scipy import special

from bayesss.engine.likelihood.assay import Assay
from bayesss.engine.likelihood.joint_assay import RESOLVED, JointAssay, Nodes
from bayesss.engine.likelihood.pools import PooledTest
from bayesss.engine.numerics.arrays import Floats, expit_pair, log_choose, quiet
from bayesss.engine.numerics.gauss import Rule, beta_rule
from bayesss.inputs.design import Herds
from bayesss.inputs.distributions import Distribution, Uniform
from bayesss.inputs.ranges import SHAPE

# Gauss nodes for Se and for Sp. The herd's accuracy is a smooth function of both.
_NODES = 24
# Nodes of less weight than this do not limit the share of herds that pass for free ones.
_NEGLIGIBLE = 1e-4
_TYPICAL_HERDS = 300
# What the nodes leave out of each tail of a prior.
_TAIL = 1e-6
# Their largest step, in standard deviations. The trapezoid rule errs by 2 exp(-2 π² / step²).
_STEP = 1.35


class _Fitted(Distribution):
    def __init__(self, a: float, b: float, low: float, high: float) -> None:
        self.a, self.b, self.low, self.high = a, b, low, high


@lru_cache(maxsize=256)
@quiet
def herd_test(animal: Assay, herds: Herds, independent: bool) -> PooledTest:
    """Doubt about Sp moves both figures, since false positives also flag infected herds.

    Unless they must be `independent`, that is kept by letting a share of the infected herds pass
    for free ones, as if no infected animal had been found in them.
    """
    (se, se_weights), (sp, sp_weights) = map(_points, (animal.sensitivity, animal.specificity))
    weights = np.outer(se_weights, sp_weights)
    missed, cleared = _chances_of_passing(herds, se, sp)
    share = 0.0
    if animal.specificity.width and not independent:
        offset = cleared - (weights * cleared).sum()
        regression = (weights * offset * missed).sum() / ((weights * offset**2).sum() + 1e-300)
        possible = np.nanmin((missed / cleared)[weights > _NEGLIGIBLE], initial=0.99)
        share = float(np.clip(regression, 0, possible))
    found = np.clip(1 - (missed - share * cleared) / (1 - share), 0, 1)
    fitted = _fit(found, weights), _fit(cleared, weights)
    if not fitted[1].width:
        return PooledTest(Assay(*fitted), hidden=share)
    return PooledTest(JointAssay(*fitted, _joint_nodes(animal, herds, share)), hidden=share)


@quiet
def mean_accuracy(animal: Assay, herds: Herds) -> tuple[float, float]:
    """The herd sensitivity and specificity, averaged over the priors of the animal's test."""
    (se, se_weights), (sp, sp_weights) = map(_points, (animal.sensitivity, animal.specificity))
    missed, cleared = _chances_of_passing(herds, se, sp)
    return float(1 - se_weights @ missed @ sp_weights), float(cleared[0] @ sp_weights)


def _joint_nodes(animal: Assay, herds: Herds, hidden: float) -> Nodes:
    passing = partial(_chances_of_passing, herds)
    mean_se, mean_sp = np.array([[animal.sensitivity.mean()], [animal.specificity.mean()]])
    se = _resolving_rule(animal.sensitivity, lambda se: passing(se, mean_sp)[:, :, 0])
    sp = _resolving_rule(animal.specificity, lambda sp: passing(mean_se, sp)[:, 0])
    (missed, cleared), weights = passing(se.nodes, sp.nodes), np.outer(se.weights, sp.weights)
    found, kept = 1 - (missed - hidden * cleared) / (1 - hidden), weights > _TAIL / weights.size
    return Nodes(found[kept, None], cleared[kept, None], weights[kept, None] / weights[kept].sum())


def _resolving_rule(prior: Distribution, chances: Callable[[Floats], Floats]) -> Rule:
    """A trapezoid rule on the logit scale, with steps that resolve both the prior and what
    `RESOLVED` herds tell of the `chances`."""
    if not prior.width:
        return Rule(np.array([prior.low]), np.ones(1))
    a, b = prior.a, prior.b
    low, high = special.logit(special.betaincinv((a, b), (b, a), _TAIL).clip(1e-14)) * (1, -1)
    t = np.linspace(low, high, 400)
    z, rest = expit_pair(t)
    angles = np.arcsin(np.sqrt(chances(prior.low + prior.width * z).clip(0, 1)))
    by_data = 4 * RESOLVED * (np.gradient(angles, t, axis=1) ** 2).max(axis=0)
    sharpness = np.sqrt(by_data + (a + b) * z * rest + 1)  # 1 / the standard deviation in t.
    distance = np.append(0, np.cumsum((sharpness[1:] + sharpness[:-1]) / 2 * np.diff(t)))
    at = np.interp(np.linspace(0, distance[-1], int(distance[-1] / _STEP) + 2), distance, t)
    z, rest = expit_pair(at)
    log_weights = a * np.log(z) + b * np.log(rest) - np.interp(at, t, np.log(sharpness))
    weights = np.exp(log_weights - log_weights.max())
    return Rule(prior.low + prior.width * z, weights / weights.sum())


def _points(prior: Distribution) -> tuple[Floats, Floats]:
    """Gauss nodes, and at no weight the two bounds, which give the range of what follows."""
    nodes, weights = beta_rule(prior.a, prior.b, _NODES if prior.width else 1)
    return prior.low + prior.width * np.append(nodes, [0, 1]), np.append(weights, [0, 0])


def _chances_of_passing(herds: Herds, se: Floats, sp: Floats) -> Floats:
    """That an infected herd is missed and that a free one is cleared, of shape (2, Se, Sp)."""
    cleared = special.bdtr(herds.reactors - 1, herds.sampled, 1 - sp)
    return np.array(np.broadcast_arrays(_chance_of_too_few(herds, se[:, None], sp), cleared))


def _chance_of_too_few(herds: Herds, se: Floats, sp: Floats) -> Floats:
    """That an infected herd gives fewer than `reactors` positives."""
    sampled, allowed = herds.sampled, herds.reactors - 1
    if herds.size is None:
        return special.bdtr(allowed, sampled, herds.within * se + (1 - herds.within) * (1 - sp))
    healthy = herds.size - herds.infected
    y = np.arange(max(sampled - healthy, 0), min(sampled, herds.infected) + 1)[:, None]
    log_ways = log_choose(herds.infected, y) + log_choose(healthy, sampled - y)
    drawn = np.exp(log_ways - log_choose(herds.size, sampled))
    true = np.arange(allowed + 1)  # Shapes below are (Se or Sp, y, true).
    se, sp = se.reshape(-1, 1, 1), sp.reshape(-1, 1, 1)
    logs = log_choose(y, true) + special.xlogy(true, se) + special.xlog1py(y - true, -se)
    found = np.where(true <= y, np.exp(logs), 0)
    few_false = special.bdtr(np.minimum(allowed - true, sampled - y), sampled - y, 1 - sp)
    return np.tensordot(drawn * found, few_false, axes=([1, 2], [1, 2]))


def _fit(values: Floats, weights: Floats) -> Distribution:
    low, high, mean = values.min(), values.max(), (weights * values).sum()
    variance = (weights * (values - mean) ** 2).sum()
    if variance < 1e-16:
        fixed = round(float(mean), 14)
        return Uniform(fixed, fixed)
    position = (mean - low) / (high - low)
    shapes = np.array((position, 1 - position)) * ((mean - low) * (high - mean) / variance - 1)
    shapes = _best_predicting((values - low) / (high - low), weights, start=shapes)
    a, b = shapes * max(SHAPE.low / shapes.min(), 1)
    return _Fitted(a, b, low, high)


def _best_predicting(chances: Floats, weights: Floats, start: Floats) -> Floats:
    """The shapes of the beta-binomial nearest, by Kullback and Leibler, to a mixture of binomials.

    With several reactors the chance of a false alarm has a long tail, which would rule a fit by
    mean and variance.
    """
    from scipy.optimize import minimize  # Slow to import, and needed only here.

    n, x = _TYPICAL_HERDS, np.arange(_TYPICAL_HERDS + 1.0)
    q, counts = chances.reshape(-1, 1), np.array((x, n - x))
    binomials = np.exp(log_choose(n, x) + special.xlogy(x, q) + special.xlog1py(n - x, -q))
    mass = weights.ravel() @ binomials

    def cross_entropy(logs: Floats) -> tuple[float, Floats]:
        shapes = np.exp(logs)
        after, total = shapes[:, None] + counts, shapes.sum()
        value = special.betaln(*shapes) - mass @ special.betaln(*after)
        slope = special.digamma(shapes) - special.digamma(after) @ mass
        return value, shapes * (slope + special.digamma(total + n) - special.digamma(total))

    bounds = np.log(start)[:, None] + (-5, 5)
    return np.exp(minimize(cross_entropy, np.log(start), jac=True, bounds=bounds, tol=1e-10).x)
