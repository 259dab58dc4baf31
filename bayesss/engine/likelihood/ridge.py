"""The likelihood averaged over an uncertain test, when no fixed rule can resolve it.

A large survey, or one at odds with the test's priors, confines Se and Sp to a thin or remote
ridge. The rules here are laid on that ridge, which exponential tilting locates.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from bayesss.engine.numerics.arrays import Bools, Floats, Ints, split_logit
from bayesss.engine.numerics.roots import find_peak, find_upcrossing

# Shapes that add up to this leave a corner too slight to matter.
_SMOOTH = 4


class Term(NamedTuple):
    """`span` times a Beta(a, b) variable: what Se or Sp adds to the chance q of a positive."""

    a: Floats
    b: Floats
    span: Floats

    def pick(self, which: Ints | Bools) -> "Term":
        return Term(self.a[which], self.b[which], self.span[which])


class Counts(NamedTuple):
    """The data, with the least that q (`floor`) and 1 - q (`headroom`) can be."""

    positives: Floats
    negatives: Floats
    floor: Floats
    headroom: Floats

    def pick(self, which: Ints | Bools) -> "Counts":
        return Counts(*(column[which] for column in self))


class _Tilted(NamedTuple):
    logit: Floats
    used: Floats
    unused: Floats
    variance: Floats


def log_mean_over_one(term: Term, counts: Counts, nodes: int) -> Floats:
    """log E[q^positives (1 - q)^negatives] for q = floor + term."""
    positives, negatives, floor, headroom = counts
    up, down = floor / term.span, headroom / term.span
    log_integral = _log_overlap(term.a, term.b, up, positives, down, negatives, nodes)
    log_span = (positives + negatives) * np.log(term.span)
    return log_integral + log_span - special.betaln(term.a, term.b)


def log_mean_over_two(
    first: Term, second: Term, counts: Counts, nodes: int, pinned: bool
) -> Floats:
    """The same for q = floor + first + second. `pinned` says that the data all but fix q.

    The outer integral runs over the least variable of the terms and q, so that it is smooth.
    """
    one, two, data = _saddle(first, second, counts)
    swap = one.variance > two.variance
    narrow, wide = (Term(*np.where(swap, *pair)) for pair in ((second, first), (first, second)))
    one, two = (_Tilted(*np.where(swap, *pair)) for pair in ((two, one), (one, two)))
    over_q = pinned | (one.variance > 9 * data.variance)
    result = np.empty(swap.size)

    if over_q.any():
        variance = 1 / (1 / data.variance + 1 / (one.variance + two.variance))
        bell = np.array((one.used + two.used, one.unused + two.unused, np.sqrt(variance)))
        terms = narrow.pick(over_q), wide.pick(over_q)
        result[over_q] = _over_q(*terms, counts.pick(over_q), bell[:, over_q], nodes, pinned)

    if not over_q.all():
        rest = ~over_q
        variance = 1 / (1 / one.variance + 1 / (two.variance + data.variance))
        scale = np.sqrt(variance) * (1 / one.used + 1 / one.unused)
        term = narrow.pick(rest)
        t, weights = _rule(one.logit[rest], scale[rest], term.a, term.b, nodes + 4)
        values = _given_term(term, wide.pick(rest), counts.pick(rest), t, nodes)
        result[rest] = _log_sum(values, weights)
    return result


def _tilt(a: Floats, b: Floats, span: Floats | float, tilt: Floats) -> _Tilted:
    """The mode, on the logit scale, of a term whose density is multiplied by exp(tilt term)."""
    logit = np.log(a / b) / 2 + np.arcsinh((tilt * span + a - b) / (2 * np.sqrt(a * b)))
    v, rest = split_logit(logit)
    return _Tilted(logit, span * v, span * rest, span**2 / (a / v**2 + b / rest**2))


def _saddle(first: Term, second: Term, counts: Counts) -> tuple[_Tilted, _Tilted, _Tilted]:
    """Tilt the terms one way and the data the other until they agree on q."""

    def tilted(which: Ints, tilt: Floats) -> tuple[_Tilted, _Tilted, _Tilted]:
        data = _tilt(counts.positives[which] + 1, counts.negatives[which] + 1, 1.0, -tilt)
        return _tilt(*first.pick(which), tilt), _tilt(*second.pick(which), tilt), data

    def disagreement(which: Ints, w: Floats) -> tuple[Floats, Floats]:
        one, two, data = tilted(which, np.sinh(w) * unit[which])
        q = counts.floor[which] + one.used + two.used
        rest = counts.headroom[which] + one.unused + two.unused
        slope = (one.variance + two.variance) / (q * rest)
        slope += data.variance / (data.used * data.unused)
        # In standard deviations, so that one tolerance suits every n.
        per_std = np.sqrt(one.variance + two.variance + data.variance) / slope
        gap = np.log(q / rest) - data.logit
        return gap * per_std, slope * np.cosh(w) * unit[which] * per_std

    every = np.arange(first.a.size)
    zero = np.zeros(every.size)
    unit = 1 / np.sqrt(sum(part.variance for part in tilted(every, zero)))
    start = np.arcsinh(_tilt_near_an_end(first, second, counts) / unit)
    w = find_upcrossing(
        disagreement, start, -150.0, 150.0, tolerance=1e-3, resolution=1e-9, patience=1
    )
    return tilted(every, np.sinh(w) * unit)


def _tilt_near_an_end(first: Term, second: Term, counts: Counts) -> Floats:
    """About the tilt where the data press q against an end of its range, and small elsewhere."""
    hits, misses, span = counts.positives + 1, counts.negatives + 1, first.span + second.span

    def pressure(towards: Floats, away: Floats, end: Floats, room: Floats, shape: Floats) -> Floats:
        root = np.sqrt(shape * (towards + away) / (end * room))
        return root * np.exp(np.arcsinh((towards / end - away / room) / (2 * root)))

    floor, headroom = counts.floor + 1e-30, counts.headroom + 1e-30
    up = pressure(hits, misses, floor + span, headroom, first.b + second.b)
    down = pressure(misses, hits, headroom + span, floor, first.a + second.a)
    return up - down


def _given_term(narrow: Term, wide: Term, counts: Counts, t: Floats, nodes: int) -> Floats:
    """The outer integrand at logits `t` of the narrow term."""
    v, rest = split_logit(t)
    floor, headroom = counts.floor + narrow.span * v, counts.headroom + narrow.span * rest
    inner = log_mean_over_one(wide, counts._replace(floor=floor, headroom=headroom), nodes)
    log_prior = narrow.a * np.log(v) + narrow.b * np.log(rest) - special.betaln(narrow.a, narrow.b)
    return inner + log_prior


def _over_q(one: Term, two: Term, counts: Counts, bell: Floats, nodes: int, pinned: bool) -> Floats:
    """Integrate over the terms' sum. `bell` is its likely distance from both ends, and spread."""
    used, unused, std = bell
    total, zero = one.span + two.span, np.zeros_like(std)
    centre, scale = np.log(used / unused), std * (1 / used + 1 / unused)
    if pinned:
        values = _given_q(one, two, counts, centre[None], zero, total, nodes)
        return _log_sum(values, np.sqrt(2 * np.pi) * scale[None])

    # The sum's density has a corner where one term is at its top and the other at its bottom.
    smoothness = np.array((one.b + two.a, one.a + two.b))
    corners = np.array((one.span, two.span))
    cornered = ((np.abs(corners - used) < 7 * std) & (smoothness < _SMOOTH)).any(axis=0)
    t, weights = _rule(centre, scale, one.a + two.a, one.b + two.b, nodes)
    result = _log_sum(_given_q(one, two, counts, t, zero, total, nodes), weights)
    if cornered.any():
        edges = np.sort(np.vstack((zero, corners, total))[:, cornered], axis=0)
        start, end, which = (
            edges[:-1].ravel(),
            edges[1:].ravel(),
            np.tile(np.flatnonzero(cornered), 3),
        )
        inside = np.array((used[which] - start, end - used[which])) / std[which]
        below, above = np.exp(np.arcsinh(inside / 2))
        z, rest = split_logit(np.log(below / above))
        scale = 1 / np.hypot(z * rest * (end - start) / std[which], np.hypot(z, rest))
        one, two = one.pick(which), two.pick(which)
        slowest = np.minimum(np.minimum(one.a, one.b) + np.minimum(two.a, two.b), 1)
        t, weights = _rule(np.log(below / above), scale, slowest, slowest, nodes + 6)
        pieces = _log_sum(_given_q(one, two, counts.pick(which), t, start, end, nodes), weights)
        pieces = np.where(end > start, pieces, -np.inf)
        result[cornered] = np.logaddexp.reduce(pieces.reshape(3, -1))
    return result


def _given_q(
    one: Term, two: Term, counts: Counts, t: Floats, start: Floats, end: Floats, nodes: int
) -> Floats:
    """The density of the terms' sum times the likelihood, at logits `t` of a piece of its range."""
    ahead, behind = ((end - start) * part for part in split_logit(t))
    used, unused = start + ahead, one.span + two.span - end + behind
    room = np.minimum(np.minimum(one.span, two.span), np.minimum(used, unused))
    # Along one + two = used, each end of the segment lies on an edge of one term's range.
    past_two, past_one = (
        np.where(t < 0, start - term.span + ahead, end - term.span - behind) for term in (two, one)
    )
    a, alpha = np.where(past_two > 0, two.b, one.a), np.where(past_two > 0, one.a, two.b) - 1
    b, beta = np.where(past_one > 0, one.b, two.a), np.where(past_one > 0, two.a, one.b) - 1
    log_density = _log_overlap(a, b, abs(past_two) / room, alpha, abs(past_one) / room, beta, nodes)
    log_density -= np.log(room)
    for term in (one, two):
        log_density += (term.a + term.b - 1) * np.log(room / term.span)
        log_density -= special.betaln(term.a, term.b)
    log_likelihood = counts.positives * np.log(counts.floor + used)
    log_likelihood += counts.negatives * np.log(counts.headroom + unused)
    return log_density + log_likelihood + np.log(ahead / (end - start) * behind)


def _log_overlap(
    a: Floats, b: Floats, up: Floats, alpha: Floats, down: Floats, beta: Floats, nodes: int
) -> Floats:
    """log of the integral of v^(a-1) (1-v)^(b-1) (up + v)^alpha (down + 1 - v)^beta on [0, 1]."""
    shape = up.shape
    a, b, up, alpha, down, beta = (
        part.ravel() for part in np.broadcast_arrays(a, b, up, alpha, down, beta)
    )
    rising, falling = np.maximum(alpha, 0), np.maximum(beta, 0)

    def pulls(which: Ints, t: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        v, rest = split_logit(t)
        near, far = v / (up[which] + v), rest / (down[which] + rest)
        gain, loss = rising[which] * near, falling[which] * far
        lift, drag = a[which] + gain, b[which] + loss
        fading, growing = 1 - gain * (1 - near) / lift, 1 - loss * (1 - far) / drag
        return lift * rest, drag * v, fading * rest, growing * v

    low, high = np.log(a / (b + falling)), np.log((a + rising) / b)
    aim = (rising + 0.5) / (rising + falling + 1) * (up + down + 1) - up
    prior_weight = (a + b) ** 3 / (a * b)
    data_weight = (rising + falling) ** 3 / ((rising + 1) * (falling + 1) * (up + down + 1) ** 2)
    guess = (prior_weight * a / (a + b) + data_weight * aim) / (prior_weight + data_weight)
    centre, scale = find_peak(pulls, special.logit(np.clip(guess, 1e-3, 1 - 1e-3)), low, high)

    t, weights = _rule(centre, scale, a, b, nodes)
    v, rest = split_logit(t)
    values = a * t + (a + b) * np.log(rest) + alpha * np.log(up + v) + beta * np.log(down + rest)
    return _log_sum(values, weights).reshape(shape)


def _rule(centre: Floats, scale: Floats, a: Floats, b: Floats, nodes: int) -> tuple[Floats, Floats]:
    """A sinh-stretched trapezoid rule for a peak with tails like exp(a t) and exp(-b t)."""
    scale = np.minimum(scale, 1.4)
    # A sharp peak lies far from the ends, where those slow tails start.
    shoulder = 5.5 * np.minimum((scale / 0.2) ** 4, 1) / scale
    left, right = np.arcsinh(2.75 + shoulder / a), np.arcsinh(2.75 + shoulder / b)
    step = (left + right) / (nodes - 1)
    grown = np.exp(np.arange(nodes)[:, None] * step - left)
    shrunk = 1 / grown
    t = centre + scale * (grown - shrunk)
    return np.minimum(np.maximum(t, -600), 600), (grown + shrunk) * (scale * step)


def _log_sum(log_values: Floats, weights: Floats) -> Floats:
    top = log_values.max(axis=0)
    terms = np.exp(np.maximum(log_values - top, -600)) * weights
    return top + np.log(terms.sum(axis=0))
