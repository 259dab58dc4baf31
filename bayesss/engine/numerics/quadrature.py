"""Integrals of one sharp peak on (0, 1), wherever it lies, in logarithms.

With z = expit(centre + 2 scale sinh(u)), a peak and both its tails fall off doubly exponentially
in u, so the trapezoid rule converges quickly (Takahasi and Mori, 1974).
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from bayesss.engine.numerics.arrays import Floats, Ints, expit_pair
from bayesss.engine.numerics.gauss import Rule
from bayesss.engine.numerics.roots import Factor, Peak, find_peak

# Nodes reach this many standard deviations of a bell, which leaves out 4e-8 of it,
_BELL_REACH = 5.5
# and this many e-folds further down an exponential tail.
_TAIL_REACH = 11
# A peak of a smaller scale than this dies out before such a tail begins.
_SKEWED = 0.2
# A wider peak is a plateau, whose edges still have about this scale.
_WIDEST = 1.4


def peak_rule(peak: Peak, a: Floats, b: Floats, nodes: int) -> Rule:
    """Logits and weights of shape (nodes, rows), for tails like exp(a t) and exp(-b t)."""
    scale = np.minimum(peak.scale, _WIDEST)
    tail = _TAIL_REACH * np.minimum((scale / _SKEWED) ** 4, 1) / scale
    left, right = (np.arcsinh((_BELL_REACH + tail / rate) / 2) for rate in (a, b))
    step = (left + right) / (nodes - 1)
    grown = np.exp(np.arange(nodes)[:, None] * step - left)  # exp(u)
    t = peak.centre + scale * (grown - 1 / grown)
    return Rule(np.clip(t, -600, 600), (grown + 1 / grown) * (scale * step))


def log_sum(log_values: Floats, weights: Floats) -> Floats:
    """log Σ weights exp(log_values) over the first axis. SciPy's `logsumexp` is several times as
    slow, and so is the exp of anything that underflows."""
    top = log_values.max(axis=0)
    return top + np.log((np.exp(np.maximum(log_values - top, -600)) * weights).sum(axis=0))


class Linear(NamedTuple):
    """(offset + v)^power."""

    offset: Floats
    power: Floats


def log_beta_integral(a: Floats, b: Floats, rising: Linear, falling: Linear, nodes: int) -> Floats:
    """log ∫ v^(a-1) (1 - v)^(b-1) rising(v) falling(1 - v) dv over (0, 1). Arguments broadcast."""
    arguments = np.broadcast_arrays(a, b, *rising, *falling)
    a, b, up, alpha, down, beta = (each.ravel() for each in arguments)
    gain, loss = np.maximum(alpha, 0), np.maximum(beta, 0)  # A power below 0 moves the peak little.

    def factors(which: Ints, v: Floats, rest: Floats) -> tuple[Factor, Factor]:
        return (
            Factor(gain[which], v / (up[which] + v)),
            Factor(loss[which], rest / (down[which] + rest)),
        )

    # Start between the Beta's mean and the factors' own peak, weighted by their precisions.
    span = up + down + 1
    aim = (gain + 0.5) / (gain + loss + 1) * span - up
    own, theirs = (a + b) ** 3 / (a * b), (gain + loss) ** 3 / ((gain + 1) * (loss + 1) * span**2)
    start = special.logit(np.clip((own * a / (a + b) + theirs * aim) / (own + theirs), 1e-3, 0.999))
    peak = find_peak((a, b), factors, start, np.log(a / (b + loss)), np.log((a + gain) / b))

    t, weights = peak_rule(peak, a, b, nodes)
    v, rest = expit_pair(t)
    logs = a * t + (a + b) * np.log(rest) + alpha * np.log(up + v) + beta * np.log(down + rest)
    return log_sum(logs, weights).reshape(arguments[0].shape)
