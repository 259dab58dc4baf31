"""E[q^x (1 - q)^y], where the chance q is a constant plus one Beta variable on a range."""

from typing import NamedTuple

import numpy as np
from scipy import special

from bayesss.engine.numerics.arrays import TINY, Floats
from bayesss.engine.numerics.quadrature import Linear, log_beta_integral
from bayesss.inputs.distributions import Distribution

# Integrates a Beta on a range to about 1e-9.
_NODES = 60


class Term(NamedTuple):
    """`span` times a Beta(a, b) variable: what it adds to q."""

    a: Floats
    b: Floats
    span: Floats


class Kernel(NamedTuple):
    """q^positives (1 - q)^negatives, with the least that q (`floor`) and 1 - q can be."""

    positives: Floats
    negatives: Floats
    floor: Floats
    headroom: Floats


def log_mean_over_one(term: Term, kernel: Kernel, nodes: int) -> Floats:
    """The log of the kernel's mean, for q = floor + term."""
    rising = Linear(kernel.floor / term.span, kernel.positives)
    falling = Linear(kernel.headroom / term.span, kernel.negatives)
    log_integral = log_beta_integral(term.a, term.b, rising, falling, nodes)
    log_span = (kernel.positives + kernel.negatives) * np.log(term.span)
    return log_integral + log_span - special.betaln(term.a, term.b)


def log_moment(chance: Distribution, successes: Floats, failures: Floats) -> Floats:
    """log E[chance^successes (1 - chance)^failures]."""
    if not chance.width:
        return successes * np.log(chance.low + TINY) + failures * np.log(1 - chance.low + TINY)
    if chance.width == 1:
        log_prior = special.betaln(chance.a, chance.b)
        return special.betaln(chance.a + successes, chance.b + failures) - log_prior
    kernel = Kernel(successes, failures, *np.array([chance.low, 1 - chance.high]))
    return log_mean_over_one(Term(*np.array([chance.a, chance.b, chance.width])), kernel, _NODES)
