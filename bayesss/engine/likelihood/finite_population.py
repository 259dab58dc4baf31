"""The exact chance of a result, given that K of a population of N are infected.

Of the n subjects drawn without replacement, y are infected. The test finds t of those, and the
other x - t positives are false ones among the n - y healthy:

    P(x | K) = Σ_y Hypergeometric(y | N, K, n) Σ_t P(t of y | Se) P(x - t of n - y | 1 - Sp)

This is the model of Cameron and Baldock (1998), with Se and Sp each averaged over its prior.
Every factor is a probability, so nothing can overflow.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import special

from bayesss.engine.likelihood import ridge as saddle
from bayesss.engine.likelihood.assay import Assay
from bayesss.engine.numerics.arrays import TINY, Floats, Ints, log_choose
from bayesss.inputs.distributions import Distribution

# Sums smaller than this may have lost terms to underflow, and are repeated in logarithms.
_UNDERFLOW = 1e-200
# Integrates a Beta on a range to about 1e-9.
_RANGE_NODES = 60
# Tables are rounded outwards to at least this, so that neighbouring sizes and outcomes share one.
_SMALLEST_BLOCK = 32


@dataclass(frozen=True)
class Draws:
    """Sampling without replacement from `population`, and then testing with `assay`."""

    assay: Assay
    population: int

    def mirrored(self) -> "Draws":
        """The same with the healthy counted as infected, and negatives as positives."""
        return Draws(Assay(self.assay.specificity, self.assay.sensitivity), self.population)

    def log_chance_if_perfect(self, n: Floats, x: Floats, infected: Floats) -> Floats:
        """The hypergeometric distribution."""
        others = log_choose(self.population - n, infected - x)
        return log_choose(n, x) + others - log_choose(self.population, infected)

    def log_chances(self, n: int, x: Ints, infected: range, log_weight: Floats) -> Floats:
        """log P(x | K), of shape (outcomes, infected).

        It is precise wherever it matters to the sum over K with the weights `log_weight`.
        """
        log_drawn = _log_hypergeometric(self.population, n, infected)  # (K, y)
        most = min(n, infected[-1])
        factors = [self._factors(n, int(each), most) for each in x]
        given_drawn = [np.einsum("yt,yt->y", true.value, false.value) for true, false in factors]
        chances = np.array(given_drawn) @ np.exp(log_drawn).T  # (x, K)
        logs = np.log(chances)
        for row in np.flatnonzero(chances @ np.exp(log_weight) < _UNDERFLOW):
            true, false = factors[row]
            log_given_drawn = special.logsumexp(true.log + false.log, axis=1)
            logs[row] = special.logsumexp(log_drawn + log_given_drawn, axis=1)
        return logs

    def _factors(self, n: int, x: int, most: int) -> tuple["_Table", "_Table"]:
        """P(t of y | Se) and P(x - t of n - y | 1 - Sp), both of shape (y, t), for y ≤ `most`."""
        found = min(x, most)
        true = _successes(self.assay.sensitivity, True, range(most + 1), range(found + 1))
        healthy, false_positives = range(n - most, n + 1), range(x - found, x + 1)
        false = _successes(self.assay.specificity, False, healthy, false_positives)
        return true, _Table(false.log[::-1, ::-1], false.value[::-1, ::-1])


def log_beta_moment(chance: Distribution, successes: Floats, failures: Floats) -> Floats:
    """log E[C^successes (1 - C)^failures], for the chance C."""
    if not chance.width:
        return successes * np.log(chance.low + TINY) + failures * np.log(1 - chance.low + TINY)
    if chance.width == 1:
        log_prior = special.betaln(chance.a, chance.b)
        return special.betaln(chance.a + successes, chance.b + failures) - log_prior
    ones = np.ones_like(successes)
    term = saddle.Term(chance.a * ones, chance.b * ones, chance.width * ones)
    counts = saddle.Counts(successes, failures, chance.low * ones, (1 - chance.high) * ones)
    return saddle.log_mean_over_one(term, counts, _RANGE_NODES)


class _Table(NamedTuple):
    """Probabilities, and their logarithms."""

    log: Floats
    value: Floats


def _log_hypergeometric(population: int, n: int, infected: range) -> Floats:
    """log C(n, y) C(N - n, K - y) / C(N, K), of shape (K, y), for y from 0 to n or the most K."""
    drawn = np.arange(min(n, infected[-1]) + 1.0)
    undrawn = np.arange(infected[-1], infected[0] - drawn.size, -1.0)  # Every K - y, descending.
    possible = (undrawn >= 0) & (undrawn <= population - n)
    log_ways = np.where(possible, log_choose(population - n, undrawn), -np.inf)
    logs = sliding_window_view(log_ways, drawn.size)[::-1] + log_choose(n, drawn)
    logs -= log_choose(population, np.array(infected, dtype=float))[:, None]
    return logs


def _successes(accuracy: Distribution, right: bool, trials: range, counts: range) -> _Table:
    """The chance that the test is `right`, or wrong, in each count of each number of trials."""
    block = max(_SMALLEST_BLOCK, 1 << (len(trials) - 2).bit_length())
    rows, columns = (
        range(each[0] // block * block, -(-each[-1] // block) * block + 1)
        for each in (trials, counts)
    )
    table = _success_table(accuracy, right, rows, columns)
    part = tuple(
        slice(wanted.start - held.start, wanted.stop - held.start)
        for wanted, held in ((trials, rows), (counts, columns))
    )
    return _Table(table.log[part], table.value[part])


# No prior or loss enters these, so all curves of a page and of a drag share them.
@lru_cache(maxsize=12)
def _success_table(accuracy: Distribution, right: bool, trials: range, counts: range) -> _Table:
    """C(m, k) M(k, m - k) of shape (m, k), where M(k, j) = E[C^k (1 - C)^j].

    Only the last row is integrated. M(k, j) = M(k + 1, j) + M(k, j + 1) gives each row before.
    """
    most = trials[-1]
    k = np.arange(counts[0], min(counts[-1] + len(trials), most + 1), dtype=float)
    moments = log_beta_moment(accuracy, *((k, most - k) if right else (most - k, k)))
    logs = np.full((len(trials), len(counts)), -np.inf)
    for row in logs[::-1]:
        row[: moments.size] = moments[: len(counts)]
        moments = np.logaddexp(moments[:-1], moments[1:])
    m, k = np.array(trials, dtype=float)[:, None], np.array(counts, dtype=float)
    failures = np.arange(most - counts[0], trials[0] - counts[-1] - 1, -1).clip(0)  # Every m - k.
    logs -= sliding_window_view(special.gammaln(failures + 1), len(counts))[::-1]
    logs += special.gammaln(m + 1) - special.gammaln(k + 1)
    return _Table(logs, np.exp(logs))
