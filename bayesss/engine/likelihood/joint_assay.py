"""A test whose sensitivity and specificity move together, and follow no Beta: that of a herd.

    L(π) = Σ_nodes weight q^positives (1 - q)^negatives

The nodes resolve the data of up to `RESOLVED` tests. For more, L is that of the fitted Betas, times
the ratio of the nodes' L to theirs at `RESOLVED` tests with the same share of positives.
"""

from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

import numpy as np

from bayesss.engine.accuracy import Accuracy
from bayesss.engine.likelihood.assay import CACHE_FRIENDLY, Assay, Quadrature, Status
from bayesss.engine.numerics.arrays import TINY, Floats, chunks
from bayesss.engine.numerics.quadrature import log_sum

RESOLVED = 1000


class Nodes(NamedTuple):
    """Each of shape (nodes, 1)."""

    sensitivity: Floats
    specificity: Floats
    weights: Floats


@dataclass(frozen=True)
class JointAssay(Assay):
    """`sensitivity` and `specificity` are the Betas fitted to the `nodes`."""

    nodes: Nodes = field(compare=False)

    exact: ClassVar[bool] = False

    def log_likelihood(
        self,
        status: Status,
        positives: Floats,
        negatives: Floats,
        quadrature: Quadrature,
        accuracy: Accuracy,
    ) -> Floats:
        kept = RESOLVED / np.maximum(positives + negatives, RESOLVED)
        resolved = kept * positives, kept * negatives
        logs = self._on_nodes(status, *resolved)
        if (kept == 1).all():
            return logs
        unpinned = quadrature._replace(pinned=np.zeros_like(quadrature.pinned))
        logs -= super().log_likelihood(status, *resolved, unpinned, accuracy)
        return logs + super().log_likelihood(status, positives, negatives, quadrature, accuracy)

    def _on_nodes(self, status: Status, positives: Floats, negatives: Floats) -> Floats:
        arguments = np.array(np.broadcast_arrays(*status, positives, negatives))
        points, (se, sp, weights), logs = arguments.reshape(4, -1), self.nodes, []
        for part in chunks(points.shape[1], CACHE_FRIENDLY // weights.size + 1):
            infected, free, positives, negatives = points[:, part]
            q, not_q = Status(infected, free).chances(se, sp)
            terms = positives * np.log(np.maximum(q, TINY))
            logs.append(log_sum(terms + negatives * np.log(np.maximum(not_q, TINY)), weights))
        return np.concatenate(logs).reshape(arguments.shape[1:])
