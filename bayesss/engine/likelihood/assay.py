"""The diagnostic test: the likelihood of the counts, with Se and Sp integrated out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesss.engine.likelihood import ridge as saddle
from bayesss.engine.numerics import gauss
from bayesss.engine.numerics.arrays import Floats, Ints, chunks
from bayesss.engine.numerics.panels import Accuracy
from bayesss.inputs.distributions import Distribution

# A method is a pair of indices into gauss.ORDERS, in one number, or one of these.
ON_RIDGE = -1
PINNED = -2

_MOST_GAUSS_NODES = 1200
_CACHE_FRIENDLY = 60_000


@dataclass(frozen=True)
class Assay:
    """Arguments named `infected` and `free` are the chances that a sample is truly so."""

    sensitivity: Distribution
    specificity: Distribution

    @cached_property
    def uncertain(self) -> bool:
        return self.sensitivity.width > 0 or self.specificity.width > 0

    @cached_property
    def perfect(self) -> bool:
        return self.sensitivity.low == 1 and self.specificity.low == 1

    @cached_property
    def youden(self) -> float:
        return self.sensitivity.mean() + self.specificity.mean() - 1

    def chances(self, infected: Floats, free: Floats) -> tuple[Floats, Floats]:
        """The mean chance q of a positive result, and 1 - q."""
        se, sp = self.sensitivity.mean(), self.specificity.mean()
        return infected * se + free * (1 - sp), infected * (1 - se) + free * sp

    def spreads(self, infected: Floats, free: Floats) -> tuple[Floats, Floats]:
        """The standard deviations that Se and Sp each give q."""
        return infected * self.sensitivity.std(), free * self.specificity.std()

    def nodes(self, se_order: int, sp_order: int) -> tuple[Floats, Floats, Floats]:
        """Se, Sp and weights of a product Gauss rule."""
        (se, se_weights), (sp, sp_weights) = (
            _nodes(self.sensitivity, se_order),
            _nodes(self.specificity, sp_order),
        )
        return (
            np.repeat(se, sp.size),
            np.tile(sp, se.size),
            np.outer(se_weights, sp_weights).ravel(),
        )

    def methods(
        self,
        spreads: tuple[Floats, Floats],
        resolution: Floats,
        sampling_std: Floats,
        accuracy: Accuracy,
    ) -> Ints:
        """The cheapest way to integrate likelihoods that vary on the scale `resolution` in q."""
        ranks, count = np.zeros((2, resolution.size), dtype=np.intp), np.ones(resolution.size)
        # The wider spread comes first, since it alone may rule the Gauss rules out.
        for side in sorted((0, 1), key=lambda side: -spreads[side].max(initial=0)):
            prior = (self.sensitivity, self.specificity)[side]
            if prior.width and (count <= _MOST_GAUSS_NODES).any():
                reach = gauss.sharpest(prior.a, prior.b, accuracy.tolerance)
                ranks[side] = np.searchsorted(reach, spreads[side] / resolution)
                count *= np.append(gauss.ORDERS, np.inf)[ranks[side]]
        pinned = accuracy.endless & (sampling_std < np.hypot(*spreads) / 200)
        fallback = np.where(pinned, PINNED, ON_RIDGE)
        return np.where(
            count > _MOST_GAUSS_NODES, fallback, ranks[0] * gauss.ORDERS.size + ranks[1]
        )

    def log_likelihood(
        self,
        infected: Floats,
        free: Floats,
        positives: Floats,
        negatives: Floats,
        methods: Ints,
        accuracy: Accuracy,
    ) -> Floats:
        """log E[q^positives (1 - q)^negatives], with a line of prevalences for each method."""
        if not self.uncertain:
            q, rest = self.chances(infected, free)
            return positives * np.log(q) + negatives * np.log(rest)
        result = np.empty_like(infected)
        width = infected.shape[1]
        every = np.array(np.broadcast_arrays(infected, free, positives, negatives))
        for method in np.unique(methods):
            lines = methods == method
            points = every[:, lines].reshape(4, -1)
            if method >= 0:
                values = self._on_gauss_nodes(points, method)
            else:
                values = self._on_ridge(points, method == PINNED, accuracy.nodes)
            result[lines] = values.reshape(-1, width)
        return result

    def _on_gauss_nodes(self, points: Floats, method: int) -> Floats:
        se, sp, weights = self.nodes(*gauss.ORDERS[list(divmod(method, gauss.ORDERS.size))])
        positive, negative = np.column_stack((se, 1 - sp)), np.column_stack((1 - se, sp))
        result = np.empty(points.shape[1])
        for part in chunks(result.size, _CACHE_FRIENDLY // weights.size):
            status, (positives, negatives) = points[:2, part], points[2:, part]
            terms = np.log(positive @ status)
            terms *= positives
            terms += negatives * np.log(negative @ status)
            top = terms.max(axis=0)
            terms -= top
            np.exp(np.maximum(terms, -600, out=terms), out=terms)
            result[part] = top + np.log(weights @ terms)
        return result

    def _on_ridge(self, points: Floats, pinned: bool, nodes: int) -> Floats:
        se, sp = self.sensitivity, self.specificity
        # A shape below 1 makes a long tail on the logit scale.
        nodes = int(nodes * min(se.a, se.b, sp.a, sp.b, 1) ** -0.35)
        both = bool(se.width and sp.width)
        result = np.empty(points.shape[1])
        for part in chunks(
            result.size, 2 * _CACHE_FRIENDLY // nodes ** (1 + (both and not pinned))
        ):
            infected, free, positives, negatives = points[:, part]
            floor = infected * se.low + free * (1 - sp.high)
            headroom = infected * (1 - se.high) + free * sp.low
            counts = saddle.Counts(positives, negatives, floor, headroom)
            ones = np.ones_like(floor)
            found = saddle.Term(se.a * ones, se.b * ones, infected * se.width)
            false = saddle.Term(sp.b * ones, sp.a * ones, free * sp.width)
            if both:
                result[part] = saddle.log_mean_over_two(found, false, counts, nodes, pinned)
            else:
                result[part] = saddle.log_mean_over_one(found if se.width else false, counts, nodes)
        return result


def _nodes(prior: Distribution, order: int) -> tuple[Floats, Floats]:
    nodes, weights = gauss.rule(prior.a, prior.b, int(order) if prior.width else 1)
    return prior.low + prior.width * nodes, weights
