"""A third calculation of one posterior, for where the product and the oracle disagree.

Composite Gauss rules integrate over the logits of Se and Sp themselves. Their panels end wherever
the prior or the likelihood changes, so neither a spike at a bound nor a thin ridge is missed. It
takes seconds where the others take milliseconds, and shares no numerical code with them.
"""

import numpy as np
from numpy.polynomial import chebyshev, legendre
from scipy import optimize, special

from tests.engine.oracle.case import shape

_DEVIATIONS = np.array([-14, -9, -6, -4, -2, 0, 2, 4, 6, 9, 14])
_OUTWARDS = np.array([2, 4, 7, 11, 16, 23, 32, 50, 80, 130, 220, 380, 690])
_DEGREE, _CELLS = 8, 4000


class Referee:
    """For single samples. Raising `order` shows how far the figures have converged."""

    def __init__(self, case, n, x, order=8):
        self.case, self.n, self.x, self.rule = case, n, x, legendre.leggauss(order)
        self.prior, self.se = shape(case.prior), shape(case.sensitivity)
        self.false = shape(case.specificity).mirrored()
        share = (x + 0.5) / (n + 1)
        spread = (n * share * (1 - share)) ** -0.5
        self.ridge = special.expit(special.logit(share) + spread * _DEVIATIONS)
        t, log_mass = self._tabulate()
        mass = np.exp(log_mass - log_mass.max())
        cells = np.diff(t) * (mass[1:] + mass[:-1])
        cells /= cells.sum()
        self.p = self.prior.low + (self.prior.high - self.prior.low) * special.expit(t)
        # The tail chances at each p, and their integrals: the partial first moments.
        below, above = np.r_[0, cells.cumsum()], np.r_[cells[::-1].cumsum()[::-1], 0]
        gaps = -special.expit(t[1:]) * special.expit(-t[:-1]) * np.expm1(-np.diff(t))
        step = (self.prior.high - self.prior.low) * gaps / 2
        self.below = below, np.r_[0, (step * (below[1:] + below[:-1])).cumsum()]
        self.above = above, np.r_[(step * (above[1:] + above[:-1]))[::-1].cumsum()[::-1], 0]

    def mean(self):
        return self.p[0] + self.above[1][0]

    def median(self):
        return np.interp(0.5, self.below[0], self.p)

    def of_length(self, length):
        """The lower end and the coverage."""
        if self.case.power:
            return self._balanced(length)
        first, last = self.p[0], max(self.p[-1] - length, self.p[0])
        starts = np.clip(np.r_[self.p, self.p - length], first, last)
        below = np.interp(starts, self.p, self.below[0], left=0)
        above = np.interp(starts + length, self.p, self.above[0], right=0)
        best = (below + self.case.ratio * above).argmin()
        return starts[best], 1 - below[best] - above[best]

    def of_coverage(self, coverage):
        """Both ends. Coverage need not rise with the length, so lengths are climbed from below."""
        room = self.below[0] < 1 - coverage
        ends = np.interp(self.below[0][room] + coverage, self.below[0], self.p)
        length = max(0.99 * (ends - self.p[room]).min(), 1e-13)

        def surplus(length):
            return self.of_length(length)[1] - coverage

        if surplus(length) < 0:
            while surplus(1.05 * length) < 0:
                length *= 1.05
            length = optimize.brentq(surplus, length, 1.05 * length, xtol=1e-9 * length)
        lower = self.of_length(length * (1 + 1e-8))[0]
        return lower, lower + length

    def _balanced(self, length):
        """Ends are found from the level at which both tails pull, since p may round to a bound."""
        order = self.case.power - 1
        left, right = self.below[order], self.case.ratio * self.above[order][::-1]

        def read(log_level, below, above):
            level = np.exp(log_level)
            return np.interp(level, left, below), np.interp(level, right, above[::-1])

        length = min(length, np.diff(read(-700, self.p, self.p))[0])
        level = optimize.brentq(lambda at: np.diff(read(at, self.p, self.p))[0] - length, -700, 5)
        return read(level, self.p, self.p)[0], 1 - sum(read(level, self.below[0], self.above[0]))

    def _tabulate(self):
        """The log density of logit(p), from panels that are halved until polynomials fit."""
        prior, se, false = self.prior, self.se, self.false
        corners = [
            (self.ridge[2:-2:2] - f) / (s - f) for s in se[2:] for f in false[2:] if s != f
        ]  # Where the ridge leaves the range of the test.
        edges = np.unique(np.r_[_edges(prior), _logit(prior, np.ravel(corners))])
        todo, done, top = np.c_[edges[:-1], edges[1:]], [], -np.inf
        nodes = chebyshev.chebpts2(_DEGREE + 1)
        while todo.size:
            t = todo.mean(1)[:, None] + np.diff(todo) / 2 * nodes
            logs = _log_prior(prior, t) + np.vectorize(self._log_likelihood)(t)
            height = logs.max(1) + np.log(np.diff(todo)[:, 0])
            top, fit = max(top, height.max()), chebyshev.chebfit(nodes, logs.T, _DEGREE).T
            error = np.minimum(abs(fit[:, -2:]).sum(1), 1)
            rough = (error > 1e-5) & (error * np.exp(height - top) > 1e-9)
            done += zip(todo[~rough], fit[~rough], logs[~rough], strict=True)
            middle = todo[rough].mean(1)
            todo = np.r_[np.c_[todo[rough, 0], middle], np.c_[middle, todo[rough, 1]]]
        done.sort(key=lambda panel: panel[0][0])
        fine = np.linspace(-1, 1, _CELLS, endpoint=False)
        t = [ends.mean() + np.diff(ends) / 2 * fine for ends, _, _ in done]
        logs = [np.minimum(chebyshev.chebval(fine, fit), at.max() + 1) for _, fit, at in done]
        return np.concatenate(t), np.concatenate(logs)

    def _log_likelihood(self, t):
        p, rest = _value(self.prior, t)
        parts = (p, self.se), (rest, self.false)
        (outer_share, outer), (inner_share, inner) = sorted(
            parts, key=lambda part: part[0] * part[1].variance ** 0.5
        )
        meets = np.ravel([self.ridge - inner_share * end for end in inner[2:]]) / outer_share
        u, not_u, outer_weight = (each[:, None] for each in self._nodes(outer, meets))
        v, not_v, inner_weight = self._nodes(inner, (self.ridge - outer_share * u) / inner_share)
        q, not_q = outer_share * u + inner_share * v, outer_share * not_u + inner_share * not_v
        logs = self.x * np.log(q + 1e-320) + (self.n - self.x) * np.log(not_q + 1e-320)
        return special.logsumexp(logs + outer_weight + inner_weight)

    def _nodes(self, belief, also):
        """Values, their complements and log weights, with further panels ending at `also`."""
        if belief.fixed:
            return np.array([belief.low]), np.array([1 - belief.low]), np.zeros(1)
        own = _edges(belief)
        edges = np.broadcast_to(own, (*also.shape[:-1], own.size))
        edges = np.sort(np.concatenate((edges, _logit(belief, also)), axis=-1))
        half, flat = np.diff(edges)[..., None] / 2, (*also.shape[:-1], -1)
        t = (edges[..., :-1, None] + half * (1 + self.rule[0])).reshape(flat)
        weight = (half * self.rule[1]).reshape(flat)
        return *_value(belief, t), np.log(weight + 1e-320) + _log_prior(belief, t)


def _edges(belief):
    spread = min(1, (1 / belief.a + 1 / belief.b) ** 0.5)
    return np.unique(
        np.r_[-_OUTWARDS, _OUTWARDS, np.log(belief.a / belief.b) + spread * _DEVIATIONS]
    )


def _logit(belief, value):
    z = np.clip((value - belief.low) / (belief.high - belief.low), 0, 1)
    return np.clip(special.logit(z), -_OUTWARDS[-1], _OUTWARDS[-1])


def _value(belief, t):
    span = belief.high - belief.low
    return belief.low + span * special.expit(t), 1 - belief.high + span * special.expit(-t)


def _log_prior(belief, t):
    return belief.a * special.log_expit(t) + belief.b * special.log_expit(-t)
