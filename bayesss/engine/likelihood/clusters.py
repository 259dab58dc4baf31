"""Tests taken in clusters of m, whose results correlate by the ICC.

The total x of n tests then has the design effect D = 1 + (m - 1) ICC times a binomial's variance
(Kish, 1965). It is analysed as x / D positives in n / D tests, and it arises as the beta-binomial
of that variance.
"""

import numpy as np
from scipy import special

from bayesss.engine.numerics.arrays import Floats
from bayesss.inputs.design import Design


def design_effect(design: Design, n: Floats) -> Floats:
    """D, which is smaller while the first cluster is incomplete."""
    return 1 + (np.clip(n, 1, design.cluster_size) - 1) * (design.icc or 0)


def log_overdispersion(n: Floats, x: Floats, effect: Floats, q: Floats) -> Floats:
    """The log of the beta-binomial's kernel over the one that the analysis uses, both at q."""
    q = np.clip(q, 1e-30, 1 - 1e-15)
    # The beta-binomial whose variance is `effect` times the binomial's has a + b equal to:
    concentration = np.clip((n - effect) / (effect - 1 + 1e-30), 1e-9, 1e11)
    a, b = q * concentration, (1 - q) * concentration
    real = special.betaln(a + x, b + (n - x)) - special.betaln(a, b)
    return real - (x * np.log(q) + (n - x) * np.log1p(-q)) / effect
