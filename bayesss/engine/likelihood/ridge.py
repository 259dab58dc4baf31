"""E[q^x (1 - q)^y] over an uncertain Se and Sp, when no fixed rule can resolve it.

q = floor + U + V, where U is what the sensitivity adds through true positives and V what the
specificity adds through false ones. Each is a scaled Beta variable. A large survey confines
U + V to a thin ridge, and one at odds with the test's priors moves that ridge far into their
tails. So the double integral is laid on the ridge:

1. Locate it by exponential tilting (Daniels, 1954). Multiply the densities of U and V by
   exp(λU) and exp(λV), and the kernel by exp(-λq). That leaves the integrand as it is, and for
   one λ the three modes agree: floor + U + V = q. That point is the saddle.
2. Take the outer integral over whichever of U, V and q varies least there, so that the inner
   integral is smooth in it.
3. Either inner integral is a Beta kernel times two powers: `quadrature.log_beta_integral`.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from bayesss.engine.likelihood.moments import Kernel, Term, log_mean_over_one
from bayesss.engine.numerics.arrays import Floats, Ints, expit_pair, picked
from bayesss.engine.numerics.quadrature import Linear, log_beta_integral, log_sum, peak_rule
from bayesss.engine.numerics.roots import Peak, Tangent, find_upcrossing

# Going over q meets corners, so it is chosen only where its sd is under a third of the terms'.
_SHARP_DATA = 3**2
# A corner matters within this many standard deviations, if its shapes add up to less than this.
_NEAR_CORNER, _SMOOTH_CORNER = 7, 4
# Outer integrands are less like a bell than inner ones, and the pieces between corners least.
_MORE_OUTER_NODES, _MORE_PIECE_NODES = 4, 6


class _Mode(NamedTuple):
    """A peak's distances from the two ends of its range, and its variance."""

    used: Floats
    unused: Floats
    variance: Floats

    def peak(self) -> Peak:
        scale = np.sqrt(self.variance) * (1 / self.used + 1 / self.unused)
        return Peak(np.log(self.used / self.unused), scale)


def log_mean_over_two(
    first: Term, second: Term, kernel: Kernel, nodes: int, pinned: bool
) -> Floats:
    """The log of the kernel's mean, for q = floor + first + second.

    `pinned` says that the data all but fix q, so that Laplace's method serves for its integral.
    """
    one, two, data = _saddle(first, second, kernel)
    swap = one.variance > two.variance
    narrow, wide = (Term(*np.where(swap, *pair)) for pair in ((second, first), (first, second)))
    one, two = (_Mode(*np.where(swap, *pair)) for pair in ((two, one), (one, two)))
    over_q = pinned | (one.variance > _SHARP_DATA * data.variance)
    result = np.empty(swap.size)

    if (rows := over_q).any():
        variance = 1 / (1 / data.variance + 1 / (one.variance + two.variance))
        mode = _Mode((one.used + two.used)[rows], (one.unused + two.unused)[rows], variance[rows])
        terms = picked(narrow, rows), picked(wide, rows)
        result[rows] = _over_q(*terms, picked(kernel, rows), mode, nodes, pinned)
    if (rows := ~over_q).any():
        variance = 1 / (1 / one.variance + 1 / (two.variance + data.variance))
        mode = _Mode(one.used[rows], one.unused[rows], variance[rows])
        result[rows] = _over_term(
            picked(narrow, rows), picked(wide, rows), picked(kernel, rows), mode, nodes
        )
    return result


def _tilted(term: Term, tilt: Floats) -> _Mode:
    """The mode of v^a (1 - v)^b exp(tilt span v), which solves a quadratic."""
    a, b, span = term
    logit = np.log(a / b) / 2 + np.arcsinh((tilt * span + a - b) / (2 * np.sqrt(a * b)))
    v, rest = expit_pair(logit)
    return _Mode(span * v, span * rest, span**2 / (a / v**2 + b / rest**2))


def _saddle(first: Term, second: Term, kernel: Kernel) -> tuple[_Mode, _Mode, _Mode]:
    """The tilted modes of the two terms and of q, once they agree."""
    data = Term(kernel.positives + 1, kernel.negatives + 1, np.ones_like(kernel.floor))

    def modes(which: Ints, tilt: Floats) -> tuple[_Mode, _Mode, _Mode]:
        one, two = _tilted(picked(first, which), tilt), _tilted(picked(second, which), tilt)
        return one, two, _tilted(picked(data, which), -tilt)

    def disagreement(which: Ints, w: Floats) -> Tangent:
        """Between the two logits of q, in standard deviations, so one tolerance suits any n."""
        one, two, seen = modes(which, np.sinh(w) * unit[which])
        q = kernel.floor[which] + one.used + two.used
        not_q = kernel.headroom[which] + one.unused + two.unused
        # A mode moves with the tilt at the rate of its variance.
        slope = (one.variance + two.variance) / (q * not_q)
        slope += seen.variance / (seen.used * seen.unused)
        std = np.sqrt(one.variance + two.variance + seen.variance)
        gap = np.log(q / not_q * (seen.unused / seen.used))
        return Tangent(gap * std / slope, np.cosh(w) * unit[which] * std)

    every, zero = np.arange(first.a.size), np.zeros(first.a.size)
    # The tilt is unit sinh(w), since it spans dozens of decades.
    unit = 1 / np.sqrt(sum(mode.variance for mode in modes(every, zero)))
    w = find_upcrossing(disagreement, zero, -150, 150, tolerance=1e-3, resolution=1e-9, patience=1)
    return modes(every, np.sinh(w) * unit)


def _over_term(outer: Term, inner: Term, kernel: Kernel, mode: _Mode, nodes: int) -> Floats:
    """∫ f(u) E[kernel | outer = u] du."""
    t, weights = peak_rule(mode.peak(), outer.a, outer.b, nodes + _MORE_OUTER_NODES)
    v, rest = expit_pair(t)
    floor, headroom = kernel.floor + outer.span * v, kernel.headroom + outer.span * rest
    given = log_mean_over_one(inner, kernel._replace(floor=floor, headroom=headroom), nodes)
    log_prior = outer.a * np.log(v) + outer.b * np.log(rest) - special.betaln(outer.a, outer.b)
    return log_sum(given + log_prior, weights)


def _over_q(one: Term, two: Term, kernel: Kernel, mode: _Mode, nodes: int, pinned: bool) -> Floats:
    """∫ f(s) kernel(floor + s) ds, where f is the density of s = one + two."""
    total, zero, peak = one.span + two.span, np.zeros_like(one.span), mode.peak()
    if pinned:
        logs = _log_integrand(one, two, kernel, peak.centre[None], zero, total, nodes)
        return log_sum(logs, np.sqrt(2 * np.pi) * peak.scale[None])
    t, weights = peak_rule(peak, one.a + two.a, one.b + two.b, nodes)
    result = log_sum(_log_integrand(one, two, kernel, t, zero, total, nodes), weights)

    # f has a corner where one term is at its top and the other at its bottom. Near one, the three
    # pieces between the corners are integrated apart.
    corners, std = np.array((one.span, two.span)), np.sqrt(mode.variance)
    sharp = np.array((one.b + two.a, one.a + two.b)) < _SMOOTH_CORNER
    cornered = (sharp & (np.abs(corners - mode.used) < _NEAR_CORNER * std)).any(axis=0)
    if cornered.any():
        edges = np.sort(np.vstack((zero, corners, total))[:, cornered], axis=0)
        start, end, rows = (
            edges[:-1].ravel(),
            edges[1:].ravel(),
            np.tile(np.flatnonzero(cornered), 3),
        )
        one, two = picked(one, rows), picked(two, rows)
        peak = _peak_within(start, end, mode.used[rows], std[rows])
        slowest = np.minimum(np.minimum(one.a, one.b) + np.minimum(two.a, two.b), 1)
        t, weights = peak_rule(peak, slowest, slowest, nodes + _MORE_PIECE_NODES)
        pieces = log_sum(
            _log_integrand(one, two, picked(kernel, rows), t, start, end, nodes), weights
        )
        pieces = np.where(end > start, pieces, -np.inf)
        result[cornered] = np.logaddexp.reduce(pieces.reshape(3, -1))
    return result


def _peak_within(start: Floats, end: Floats, mean: Floats, std: Floats) -> Peak:
    """Of a bell cut to (start, end), on that piece's logit scale, also if it lies outside."""
    below, above = np.exp(np.arcsinh(np.array((mean - start, end - mean)) / (2 * std)))
    z, rest = expit_pair(np.log(below / above))
    scale = 1 / np.hypot(z * rest * (end - start) / std, np.hypot(z, rest))
    return Peak(np.log(below / above), scale)


def _log_integrand(
    one: Term, two: Term, kernel: Kernel, t: Floats, start: Floats, end: Floats, nodes: int
) -> Floats:
    """log f(s) kernel(floor + s) ds/dt, at logits `t` (nodes, rows) of s within (start, end).

    f(s) is the integral of both densities along the segment one + two = s. Each end of it lies on
    a bound of one term, whose shape there is the Beta's. The other term gives the power.
    """
    ahead, behind = ((end - start) * part for part in expit_pair(t))
    used, unused = start + ahead, one.span + two.span - end + behind
    segment = np.minimum(np.minimum(one.span, two.span), np.minimum(used, unused))
    past_two, past_one = (  # s - span, taken from the nearer end so that it does not cancel
        np.where(t < 0, start - term.span + ahead, end - term.span - behind) for term in (two, one)
    )
    a, alpha = np.where(past_two > 0, two.b, one.a), np.where(past_two > 0, one.a, two.b) - 1
    b, beta = np.where(past_one > 0, one.b, two.a), np.where(past_one > 0, two.a, one.b) - 1
    powers = Linear(abs(past_two) / segment, alpha), Linear(abs(past_one) / segment, beta)
    log_density = log_beta_integral(a, b, *powers, nodes) - np.log(segment)
    for term in (one, two):
        log_density += (term.a + term.b - 1) * np.log(segment / term.span)
        log_density -= special.betaln(term.a, term.b)
    log_kernel = kernel.positives * np.log(kernel.floor + used)
    log_kernel += kernel.negatives * np.log(kernel.headroom + unused)
    return log_density + log_kernel + np.log(ahead / (end - start) * behind)
