"""The diagnostic test, with its sensitivity and specificity integrated out (Stüger, section 4.3).

    q = π Se + (1 - π)(1 - Sp),    L(π) = E[q^positives (1 - q)^negatives]

π is the chance that what is tested is truly infected. A product of two Gauss rules gives L where
the data are not much sharper than the test's priors. `ridge` gives it elsewhere, at three to five
times the cost.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from bayesss.engine.accuracy import Accuracy
from bayesss.engine.likelihood.moments import Kernel, Term, log_mean_over_one
from bayesss.engine.likelihood.ridge import log_mean_over_two
from bayesss.engine.numerics.arrays import Bools, Floats, Ints, chunks, distinct
from bayesss.engine.numerics.gauss import Rule, beta_rule, order_needed
from bayesss.engine.numerics.quadrature import log_sum
from bayesss.inputs.distributions import Distribution

# Beyond this many nodes, the ridge is the cheaper.
_MOST_GAUSS_NODES = 1200
# Data pin q where they are this many times as sharp as the test's priors.
_PINNING = 200
# Arrays of this many numbers stay within the processor's cache.
CACHE_FRIENDLY = 60_000


class Status(NamedTuple):
    """π and 1 - π."""

    infected: Floats
    free: Floats

    def chances(self, sensitivity: Any, specificity: Any) -> tuple[Floats, Floats]:
        """The chance q of a positive result, and 1 - q."""
        q = self.infected * sensitivity + self.free * (1 - specificity)
        return q, self.infected * (1 - sensitivity) + self.free * specificity


class Quadrature(NamedTuple):
    """How to integrate each row: by Gauss rules of these orders, or on the ridge if they are 0."""

    se_order: Ints
    sp_order: Ints
    pinned: Bools

    def noise(self, tests: Floats, accuracy: Accuracy) -> Floats:
        """The error of log L, from the rule and from rounding."""
        return (self.se_order == 0) * accuracy.ridge_error + tests * 1e-14


@dataclass(frozen=True)
class Assay:
    sensitivity: Distribution
    specificity: Distribution

    exact: ClassVar[bool] = True  # Whether these two priors say all about the test.

    @cached_property
    def uncertain(self) -> bool:
        return self.sensitivity.width > 0 or self.specificity.width > 0

    @cached_property
    def perfect(self) -> bool:
        return self.sensitivity.low == 1 and self.specificity.low == 1

    @cached_property
    def youden(self) -> float:
        return self.sensitivity.mean() + self.specificity.mean() - 1

    def chances(self, status: Status) -> tuple[Floats, Floats]:
        """The means of q and of 1 - q."""
        return status.chances(self.sensitivity.mean(), self.specificity.mean())

    def spreads(self, status: Status) -> tuple[Floats, Floats]:
        """The standard deviations that Se and Sp each give q."""
        return status.infected * self.sensitivity.std(), status.free * self.specificity.std()

    def variance(self, status: Status) -> Floats:
        return np.hypot(*self.spreads(status)) ** 2

    def quadrature(
        self, around: Status, positives: Floats, negatives: Floats, accuracy: Accuracy
    ) -> Quadrature:
        """The cheapest that holds from the first to the last line of `around` (lines, rows)."""
        q, not_q = (chance[len(chance) // 2] for chance in self.chances(around))
        std = sampling_std(positives, negatives)
        # Data at odds with the test's priors have a steep slope, and resolve 3 e-folds of it.
        resolution = np.minimum(std, 3 / np.abs(positives / q - negatives / not_q))
        spreads = [spread.max(axis=0) for spread in self.spreads(around)]
        se_order, sp_order = (
            order_needed(prior.a, prior.b, spread / resolution, accuracy.density)
            if prior.width
            else np.ones(std.size)
            for prior, spread in zip((self.sensitivity, self.specificity), spreads, strict=True)
        )
        gauss = se_order * sp_order <= _MOST_GAUSS_NODES
        pinned = ~gauss & accuracy.endless & (_PINNING * std < np.hypot(*spreads))
        se_order, sp_order = np.where(gauss, (se_order, sp_order), 0).astype(np.intp)
        return Quadrature(se_order, sp_order, pinned)

    def log_likelihood(
        self,
        status: Status,
        positives: Floats,
        negatives: Floats,
        quadrature: Quadrature,
        accuracy: Accuracy,
    ) -> Floats:
        """log L of shape (rows, points), which is that of `status` broadcast with the counts."""
        if not self.uncertain:
            q, not_q = self.chances(status)
            return positives * np.log(q) + negatives * np.log(not_q)
        arguments = np.array(np.broadcast_arrays(*status, positives, negatives))
        result = np.empty(arguments.shape[1:])
        examples, group = distinct(*quadrature)
        for index, example in enumerate(examples):
            se_order, sp_order, pinned = (column[example] for column in quadrature)
            points = arguments[:, group == index].reshape(4, -1)
            if se_order:
                logs = self._on_gauss_nodes(points, se_order, sp_order)
            else:
                logs = self._on_ridge(points, pinned, accuracy.ridge_nodes)
            result[group == index] = logs.reshape(-1, arguments.shape[-1])
        return result

    def _on_gauss_nodes(self, points: Floats, se_order: int, sp_order: int) -> Floats:
        se, sp = _rule(self.sensitivity, se_order), _rule(self.specificity, sp_order)
        weights = np.outer(se.weights, sp.weights).reshape(-1, 1)
        logs = []
        for part in chunks(points.shape[1], CACHE_FRIENDLY // weights.size):
            infected, free, positives, negatives = points[:, part]
            q, not_q = Status(infected, free).chances(se.nodes[:, None, None], sp.nodes[:, None])
            terms = positives * np.log(q) + negatives * np.log(not_q)  # (Se, Sp, points)
            logs.append(log_sum(terms.reshape(weights.size, -1), weights))
        return np.concatenate(logs)

    def _on_ridge(self, points: Floats, pinned: bool, nodes: int) -> Floats:
        se, sp = self.sensitivity, self.specificity
        # A shape below 1 makes a long tail on the logit scale.
        nodes = int(nodes * min(se.a, se.b, sp.a, sp.b, 1) ** -0.35)
        both = bool(se.width and sp.width)
        dimensions = 2 if both and not pinned else 1
        logs = []
        for part in chunks(points.shape[1], 2 * CACHE_FRIENDLY // nodes**dimensions):
            infected, free, positives, negatives = points[:, part]
            floor, _ = Status(infected, free).chances(se.low, sp.high)
            _, headroom = Status(infected, free).chances(se.high, sp.low)
            kernel, ones = Kernel(positives, negatives, floor, headroom), np.ones_like(floor)
            true = Term(se.a * ones, se.b * ones, infected * se.width)
            false = Term(sp.b * ones, sp.a * ones, free * sp.width)
            if both:
                logs.append(log_mean_over_two(true, false, kernel, nodes, pinned))
            else:
                logs.append(log_mean_over_one(true if se.width else false, kernel, nodes))
        return np.concatenate(logs)


def sampling_std(positives: Floats, negatives: Floats) -> Floats:
    """Of q, given the counts alone."""
    return np.sqrt((positives + 1) * (negatives + 1) / (positives + negatives + 2) ** 3)


def _rule(prior: Distribution, order: int) -> Rule:
    nodes, weights = beta_rule(prior.a, prior.b, int(order))
    return Rule(prior.low + prior.width * nodes, weights)
