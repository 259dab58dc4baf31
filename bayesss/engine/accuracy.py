"""How hard to work for each promised tolerance. `python -m benchmarks accuracy` checks them."""

from dataclasses import replace

import numpy as np

from bayesss.engine.numerics.panels import Accuracy
from bayesss.engine.posterior.model import Model
from bayesss.engine.sizing.experiment import Effort
from bayesss.engine.sizing.summaries import JUMP

LIMIT = Effort(
    Accuracy(3e-4, depth=16, solver=3e-3, endless=True), tolerance=1e-3, nodes=12, depth=10
)
SURPRISE = Effort(Accuracy(1e-3, depth=12), tolerance=3e-4, nodes=14, depth=11)

_ONE_POSTERIOR = Accuracy(1e-6, depth=60, far_tolerance=2e-3, nodes=23, noise=2e-5, solver=1e-5)
# For an interval so wide that it is placed by tails of no practical weight.
FAR_TAILS = replace(_ONE_POSTERIOR, depth=np.inf)

_PERFECT_TEST = Effort(Accuracy(1e-6, depth=24), tolerance=4e-6, nodes=26, depth=17)
_IMPERFECT_TEST = Effort(Accuracy(1e-4, depth=18, solver=3e-3), tolerance=4e-5, nodes=18, depth=14)


# Up to this population, intervals that end on whole counts jump from one outcome to the next.
_JUMPY_POPULATION = 10_000


def for_averages(model: Model, population: int | None) -> Effort:
    jumpy = (population or np.inf) <= _JUMPY_POPULATION
    effort = _PERFECT_TEST if model.perfect else _IMPERFECT_TEST
    return effort._replace(
        accuracy=_deep_enough(effort.accuracy, model),
        tolerance=effort.tolerance / (JUMP if jumpy else 1),
    )


def for_one_posterior(model: Model) -> Accuracy:
    return _deep_enough(_ONE_POSTERIOR, model)


def _deep_enough(accuracy: Accuracy, model: Model) -> Accuracy:
    """A small shape piles the prior on a bound, and a thin far tail then places the interval."""
    shape = min(model.prior.a, model.prior.b)
    if shape >= 0.4:
        return accuracy
    depth = max(accuracy.depth, 15 / shape)
    return replace(accuracy, tolerance=1e-6, depth=depth, far_tolerance=5e-4, solver=1e-5)
