"""Posteriors of K / N, the share of positives in a finite population itself.

Each subject is infected with the chance p, which has the prior. So K has the prior

    P(K) = C(N, K) E[p^K (1 - p)^(N - K)]

and a sample's outcomes are as likely as in an endless population. Where few values of K are
plausible, P(K) P(x | K) is listed exactly. Where hundreds are, K / N is taken as continuous, and
P(x | K) as the binomial likelihood of as many more tests as match its smaller variance.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from bayesss.engine.likelihood.assay import ON_RIDGE
from bayesss.engine.likelihood.finite_population import Draws, log_beta_moment
from bayesss.engine.numerics.arrays import (
    TINY,
    Bools,
    Floats,
    Ints,
    clip,
    distinct,
    log_choose,
    split_logit,
)
from bayesss.engine.numerics.panels import Accuracy, tabulate
from bayesss.engine.posterior.beta import BetaBatch
from bayesss.engine.posterior.continuous import Continuous, NearlyContinuous, Posteriors
from bayesss.engine.posterior.discrete import Lattice
from bayesss.engine.posterior.mixed import Mixed
from bayesss.engine.posterior.model import Model
from bayesss.engine.posterior.protocols import Batch
from bayesss.engine.posterior.tabulated import TabulatedBatch
from bayesss.inputs.distributions import Uniform

# The lengths of the lists of K. Time grows with the square of the longest.
_LISTS = np.array([512])
# The posterior chance that a list may leave out: a tenth of the finest tolerance.
_LEFT_OUT = 1e-6
# A count lies this many standard deviations above its mean with less than that chance.
_BINOMIAL_REACH = 5
# The log chance lost for each positive beyond the possible ones. A slope, where -inf would be a
# wall, lets the sum over outcomes find its way to them.
_IMPOSSIBLE = 60


@dataclass(frozen=True)
class Population:
    """`size` subjects under `model`. Arguments hold one entry for each outcome."""

    model: Model
    size: int

    @property
    def small(self) -> bool:
        """Whether every posterior is exact, whatever the outcome."""
        return bool(self.size <= _LISTS[-1])

    def posteriors(self, n: Floats, x: Floats, accuracy: Accuracy) -> Mixed:
        if self.small:
            lattice, log_evidence = self._exact(n, x, self.size, from_top=False)
            return Mixed([(np.arange(n.size), lattice)], log_evidence)
        endless = self.model.posteriors(x, n - x, accuracy)
        p = endless.mean(np.arange(n.size))
        from_top = p > 0.5
        length = self._list_lengths(n, endless, from_top)

        parts: list[tuple[Ints, Posteriors]] = []
        chosen, group = distinct(length, from_top * 1.0)
        for index, first in enumerate(chosen):
            rows = np.flatnonzero(group == index)
            if length[first] < np.inf:
                lattice, _ = self._exact(n[rows], x[rows], int(length[first]), from_top[first])
                parts.append((rows, lattice))
        if (rows := np.flatnonzero(length == np.inf)).size:
            guess = p[rows], endless.std(rows)
            parts.append((rows, self._continuous(n[rows], x[rows], *guess, accuracy)))
        return Mixed(parts, endless.log_evidence)

    def chances_exact(self, share: Floats) -> Bools:
        """Whether `log_chance` is exact at each share, and so adds up to 1."""
        rarer = np.rint(np.minimum(share, 1 - share) * self.size)
        return (rarer <= _LISTS[-1]) | self.model.assay.perfect

    def log_chance(self, n: Floats, x: Floats, share: Floats, accuracy: Accuracy) -> Floats:
        """log P(x | K), where K / N is `share`."""
        infected = np.rint(share * self.size)
        if self.model.assay.perfect:
            possible = clip(x, infected + n - self.size, infected)
            logs = self._draws.log_chance_if_perfect(n, possible, infected)
            return logs - _IMPOSSIBLE * abs(x - possible)
        logs, exact = np.empty(n.size), self.chances_exact(share)
        chosen, group = distinct(n, infected)
        for first in chosen[exact[chosen]]:
            rows, from_top = group == group[first], share[first] > 0.5
            rarer = int(min(infected[first], self.size - infected[first]))
            counts = range(rarer, rarer + 1)
            logs[rows] = self._log_chances(n[first], x[rows], counts, np.zeros(1), from_top)[:, 0]
        if (rows := ~exact).any():
            n, x, share = n[rows], x[rows], share[rows]
            methods = self._methods(n, x, special.logit(share), np.zeros(n.size), accuracy)
            columns = n[:, None], x[:, None], share[:, None], 1 - share[:, None]
            logs[rows] = self._matched_log_chance(*columns, methods, accuracy)[:, 0]
        return logs

    def _matched_log_chance(
        self, n: Floats, x: Floats, p: Floats, rest: Floats, methods: Ints, accuracy: Accuracy
    ) -> Floats:
        """About log P(x | K / N = p): x / f is binomial in n / f tests, for the variance factor f.

        f = 1 - (n / N) p (1 - p) (Se + Sp - 1)² / (q (1 - q)), at the Se and Sp that x suggests.
        """
        assay = self.model.assay
        se, sp = assay.sensitivity, assay.specificity

        def variance_factor(sensitivity: Floats | float, specificity: Floats | float) -> Floats:
            q = p * sensitivity + rest * (1 - specificity)
            explained = p * rest * (sensitivity + specificity - 1) ** 2 / (q * (1 - q) + TINY)
            return np.maximum(1 - n / self.size * explained, self._least_factor(n, x))

        # Se and Sp take up the surprise in x / n in proportion to their parts in its variance.
        q, not_q = assay.chances(p, rest)
        sampling = variance_factor(se.mean(), sp.mean()) * q * not_q / (n + TINY)
        pull = (x / (n + TINY) - q) / (np.hypot(*assay.spreads(p, rest)) ** 2 + sampling + TINY)
        factor = variance_factor(
            clip(se.mean() + pull * p * se.std() ** 2, se.low, se.high),
            clip(sp.mean() - pull * rest * sp.std() ** 2, sp.low, sp.high),
        )
        kernel = assay.log_likelihood(p, rest, x / factor, (n - x) / factor, methods, accuracy)
        return kernel + log_choose(n / factor, x / factor) - np.log(factor)

    def _least_factor(self, n: Floats, x: Floats) -> Floats:
        """That of a perfect test, plus the variance 1/12 of rounding x, as a share of its own."""
        return 1 - n / self.size * (1 - 1 / (1 + 12 * (x + 1) * (n - x + 1) / (n + 2)))

    def _methods(
        self, n: Floats, x: Floats, centre: Floats, scale: Floats, accuracy: Accuracy
    ) -> Ints:
        factor, anywhere = self._least_factor(n, x), Model(Uniform(0, 1), self.model.assay)
        return anywhere.methods(x / factor, (n - x) / factor, centre, scale, accuracy)

    def _list_lengths(self, n: Floats, endless: Continuous, from_top: Bools) -> Floats:
        """The shortest list that holds each posterior of K (or of N - K), or inf if none does."""
        # With a perfect test only the subjects not drawn are in doubt.
        unknown = self.size - n * self.model.assay.perfect
        lengths = _LISTS[:, None] * np.ones(n.size)
        highest = (lengths - _BINOMIAL_REACH * np.sqrt(lengths)) / np.maximum(unknown, 1)
        rows = np.tile(np.arange(n.size), _LISTS.size)
        ends = np.array((1 - highest.ravel(), highest.ravel()))
        below, above = endless.log_tails(rows, 0, ends).reshape(2, *lengths.shape)
        holds = (np.where(from_top, below, above) < np.log(_LEFT_OUT)) | (lengths >= unknown)
        return np.where(holds, lengths, np.inf).min(axis=0)

    def _exact(self, n: Floats, x: Floats, most: int, from_top: bool) -> tuple[Lattice, Floats]:
        """The posteriors over the `most` + 1 lowest (or highest) possible K, and their evidence."""
        if self.model.assay.perfect:
            first, logs = self._joint_if_perfect(n, x, most, from_top)
        else:
            first = np.full(n.size, float(from_top * (self.size - most)))
            logs = np.empty((n.size, most + 1))
            order = slice(None, None, -1 if from_top else 1)
            log_prior = self._log_prior(first[0] + np.arange(most + 1))
            for size in np.unique(n):
                rows, counts = n == size, range(most + 1)
                chances = self._log_chances(size, x[rows], counts, log_prior[order], from_top)
                logs[rows] = chances[:, order] + log_prior
        top = logs.max(axis=1)
        mass = np.exp(logs - top[:, None])
        total = mass.sum(axis=1)
        log_evidence = top + np.log(total) - log_choose(n, x)
        return Lattice(self.size, first, mass / total[:, None]), log_evidence

    def _joint_if_perfect(
        self, n: Floats, x: Floats, most: int, from_top: bool
    ) -> tuple[Floats, Floats]:
        """Each list's first K, and log P(K, x) = log C(n, x) C(N - n, K - x) E[p^K (1-p)^(N-K)]."""
        undrawn = self.size - n
        skipped = np.maximum(undrawn - most, 0) * from_top
        chosen, twin = distinct(n)
        others = skipped[chosen, None] + np.arange(min(most, undrawn.max()) + 1)  # K - x
        possible = others <= undrawn[chosen, None]
        log_ways = np.where(possible, log_choose(undrawn[chosen, None], others), -np.inf)[twin]
        infected = np.minimum(x[:, None] + others[twin], self.size)
        counts, places = np.unique(infected, return_inverse=True)
        log_sequence = log_beta_moment(self.model.prior, counts, self.size - counts)[places]
        return x + skipped, log_choose(n, x)[:, None] + log_ways + log_sequence

    def _log_prior(self, infected: Floats) -> Floats:
        log_sequence = log_beta_moment(self.model.prior, infected, self.size - infected)
        return log_choose(self.size, infected) + log_sequence

    def _log_chances(
        self, n: float, x: Floats, counts: range, log_weight: Floats, from_top: bool
    ) -> Floats:
        """log P(x | K), where `counts` are of the infected, or from the top of the healthy."""
        draws, x = (self._draws.mirrored(), n - x) if from_top else (self._draws, x)
        return draws.log_chances(int(n), x.astype(np.intp), counts, log_weight)

    @cached_property
    def _draws(self) -> Draws:
        return Draws(self.model.assay, self.size)

    def _continuous(
        self, n: Floats, x: Floats, p: Floats, std: Floats, accuracy: Accuracy
    ) -> Continuous:
        """`p` and `std` are the mean and spread of the posterior in an endless population."""
        prior, whole_range = self.model.prior, self.model.prior.width == 1
        # A beta-binomial P(K) is close to the Beta of its mean and variance. Under any other prior
        # K / N strays past the bounds, in a way that no Beta follows, so P(K) is tabulated too.
        shrink = (self.size - 1) / (self.size + prior.a + prior.b)
        a, b = (prior.a * shrink, prior.b * shrink) if whole_range else (1, 1)
        batch: Batch
        if whole_range and self.model.perfect:
            factor = 1 - n / self.size
            batch = BetaBatch(a, b, x / factor, (n - x) / factor)
        else:
            centre = special.logit(p)
            scale = np.hypot(std, np.sqrt(p * (1 - p) / self.size)) / (p * (1 - p))
            methods = self._methods(n, x, centre, scale, accuracy)

            def log_likelihood(rows: Ints, t: Floats) -> Floats:
                share, rest = split_logit(t)
                counts = n[rows, None], x[rows, None]
                logs = self._matched_log_chance(*counts, share, rest, methods[rows], accuracy)
                if not whole_range:
                    logs += self._log_prior(self.size * share.ravel()).reshape(t.shape)
                return logs

            noise = (methods <= ON_RIDGE) * accuracy.noise + self.size * 1e-14
            noise += n / self._least_factor(n, x) * 1e-14
            panels = tabulate(log_likelihood, (a, b), centre, scale, noise, accuracy)
            batch = TabulatedBatch((a, b), panels, np.zeros(n.size, dtype=bool))
        return NearlyContinuous(batch, self.size, accuracy.solver)
