"""What the product states for clusters, beside the sum over their exact convolution."""

import numpy as np
from scipy import stats

from tests.engine import simulation
from tests.engine.cases import study_of

# Even steps of arcsin √p, which resolve a rare disease too.
EDGES = np.sin(np.linspace(0, np.pi / 2, 401)) ** 2


def exact_joint(case, n, size, icc):
    """P(p ≤ edge, x) of shape (edges, x), for a Beta prior and a known test."""
    p, prior = (EDGES[1:] + EDGES[:-1]) / 2, np.diff(stats.beta.cdf(EDGES, *case.prior[1:]))
    q = simulation.chance_of_positive(case, p, case.sensitivity, case.specificity)[:, None]
    strength = 1 / icc - 1
    one = stats.betabinom.pmf(np.arange(size + 1), size, q * strength, (1 - q) * strength)
    chances = np.fft.irfft(np.fft.rfft(one, n + 1) ** (n // size), n + 1).clip(0)
    return np.pad((prior[:, None] * chances).cumsum(axis=0), ((1, 0), (0, 0)))


def gaps(case, count, size, icc):
    """Real minus stated, at the length that `count` clusters reach on average."""
    n, study = count * size, study_of(case, cluster_size=size, icc=icc)
    joint = exact_joint(case, n, size, icc)
    x = np.flatnonzero(joint[-1] > 1e-7)
    after, chances = study.posterior(n=n, x=x), joint[-1, x]

    def held(found):
        ends = np.transpose((found.lower, found.upper))
        return np.ptp([*map(np.interp, ends, [EDGES] * x.size, joint.T[x])], axis=1).sum()

    length = float(study.average_length(n, coverage=0.95))
    fixed, sure = after.interval(length=length), after.interval(coverage=0.95)
    assured = chances @ (fixed.coverage >= 0.95)
    return {
        "acc": held(fixed) - study.average_coverage(n, length=length),
        "alc": held(sure) - 0.95,
        "length": chances @ sure.length / length - 1,
        "assurance": assured - study.assurance(n, length=length, coverage=0.95),
    }
