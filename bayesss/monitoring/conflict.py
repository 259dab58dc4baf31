"""Results that the stated test or the prior can hardly have produced."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy import special

from bayesss.engine.likelihood.assay import Assay
from bayesss.engine.likelihood.herds import herd_test
from bayesss.engine.numerics.arrays import Floats
from bayesss.inputs.belief_forms import distribution
from bayesss.inputs.distributions import Distribution, Neutral
from bayesss.planning.plan import Plan

Cause = Literal["specificity", "sensitivity", "prior", "earlier"]
Ints = NDArray[np.int64]

# The test is judged at the prevalence most favourable to it, so its level is the more lenient.
TEST_LEVEL = 0.1
PRIOR_LEVEL = 0.025
_SLICES = (np.arange(64) + 0.5) / 64  # Of equal probability, to average over an accuracy.


@dataclass(frozen=True)
class Conflict:
    """The input in doubt, and the `chance` under it of a result at least this extreme.

    "specificity": fewer positives than false positives alone would give.
    "sensitivity": more positives than the test would find if everyone were infected.
    "prior", "earlier": a result far from what the prior, or it and the earlier survey, predicted.
    """

    cause: Cause
    chance: float


def find_conflicts(plan: Plan, n: Ints, x: Ints) -> list[tuple[Conflict, ...]]:
    """The conflicts of each result, `x` positives in `n` tests."""
    # For clusters this overstates the chance of few errors, so it warns on the late side.
    effect, test = plan.design.effect, _unit_test(plan)
    tests: dict[Cause, tuple[Floats, float]] = {
        "specificity": (_at_most(x / effect, n / effect, test.specificity), TEST_LEVEL),
        "sensitivity": (_at_most((n - x) / effect, n / effect, test.sensitivity), TEST_LEVEL),
        "earlier" if plan.earlier else "prior": (_surprise(plan, n, x), PRIOR_LEVEL),
    }
    return [
        tuple(
            Conflict(cause, float(chances[row]))
            for cause, (chances, level) in tests.items()
            if chances[row] < level
        )
        for row in range(len(n))
    ]


def _unit_test(plan: Plan) -> Assay:
    """The accuracy of one of the n results, which with herds is that of a whole herd."""
    assay, herds = (
        Assay(*map(distribution, (plan.sensitivity, plan.specificity))),
        plan.design.herds,
    )
    return herd_test(assay, herds, independent=True).assay if herds else assay


def _surprise(plan: Plan, n: Ints, x: Ints) -> Floats:
    """The prior chance of a result so extreme, or 1 where the prior finds it plausible anyway.

    10 of 7,447 is in the predictive tail of a flat prior, yet does not contradict it.
    """
    doubted = np.full(len(n), True) if plan.earlier else _in_thin_prior(plan, x / n)
    chances = np.ones(len(n))
    if doubted.any():
        chances[doubted] = plan.study.posterior(n=n[doubted], x=x[doubted]).surprise()
    return chances


def _in_thin_prior(plan: Plan, apparent: Floats) -> NDArray[np.bool_]:
    """Whether the prior's density at the implied prevalence is under half of that at its mean.

    Both are taken on the scale that is observed, and so relative to the neutral prior.
    """
    prior = distribution(plan.prior)
    if not prior.width:
        return np.full(len(apparent), True)
    # Short of 1, where both densities can vanish.
    highest = 1 - 1e-9 ** (1 / plan.design.pool_size)
    implied, mean = np.minimum(plan.study.implied_prevalence(apparent), highest), prior.mean()
    neutral = Neutral(b=plan.design.pool_size)
    with np.errstate(invalid="ignore"):  # An infinite density is not thin.
        return prior.pdf(implied) * neutral.pdf(mean) < prior.pdf(mean) * neutral.pdf(implied) / 2


def _at_most(errors: Floats, n: Floats, accuracy: Distribution) -> Floats:
    """The chance that a test errs at most so often in `n`. The counts need not be whole."""
    values = accuracy.ppf(_SLICES) if accuracy.width else np.array([accuracy.low])
    right = np.maximum(n - errors, 1e-300)
    return np.asarray(special.betainc(right, errors + 1, values[:, None]).mean(axis=0))
