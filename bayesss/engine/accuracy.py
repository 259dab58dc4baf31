"""How hard to work for each promised tolerance. `make bench ARGS=accuracy` checks these values."""

from dataclasses import dataclass, replace

import numpy as np

from bayesss.inputs.distributions import Distribution


@dataclass(frozen=True)
class Accuracy:
    """How finely to compute one posterior.

    density
        The error allowed in the log density at the mode. It grows as the density falls, up to
        `far_density` for each unit of that fall. Nothing is refined below a fall of `depth`.
    ridge_nodes, ridge_error
        The order of the rule in `likelihood.ridge`, and the error that it leaves.
    length
        The search for an interval's length stops one Newton step after its error is below this.
    endless
        The data all but fix the share of positives, which saves one integral.
    """

    density: float
    depth: float
    far_density: float = np.inf
    ridge_nodes: int = 15
    ridge_error: float = 1e-3
    length: float = 1e-4
    endless: bool = False

    def under(self, prior: Distribution) -> "Accuracy":
        """A shape below 0.4 piles the prior on a bound. A thin far tail then places intervals."""
        shape = min(prior.a, prior.b)
        if shape >= 0.4:
            return self
        depth = max(self.depth, 15 / shape)
        return replace(self, density=1e-6, depth=depth, far_density=5e-4, length=1e-5)


@dataclass(frozen=True)
class Effort:
    """How finely to sum over a survey's outcomes.

    The sum starts from `first` outcomes, spread as far as a chance of exp(-depth). It adds more,
    up to about `most`, until its estimated error is below `tolerance`.
    """

    posterior: Accuracy
    tolerance: float
    first: int
    depth: float
    most: int = 700

    def surer(self) -> "Effort":
        """For a second try at a survey that failed a check: finer, and over all outcomes."""
        usual = self.posterior
        finer = replace(
            usual,
            density=usual.density / 10,
            ridge_nodes=2 * usual.ridge_nodes,
            ridge_error=usual.ridge_error / 10,
            length=usual.length / 10,
            endless=False,
        )
        return Effort(finer, self.tolerance, first=150, depth=np.inf, most=6000)


ONE_POSTERIOR = Accuracy(1e-6, 60, far_density=2e-3, ridge_nodes=23, ridge_error=2e-5, length=1e-5)

# Each tolerance is about 0.4 of the promised one: 0.003, 0.001, 0.00001 and 0.0001.
LIMIT = Effort(Accuracy(3e-4, 16, length=3e-3, endless=True), 1e-3, first=12, depth=10)
SURPRISE = Effort(Accuracy(1e-3, 12), 3e-4, first=14, depth=11)
_PERFECT_TEST = Effort(Accuracy(1e-6, 24), 4e-6, first=26, depth=17)
_IMPERFECT_TEST = Effort(Accuracy(1e-4, 18, length=3e-3), 4e-5, first=18, depth=14)

# A polynomial's last term understates its error at a jump by about this factor.
JUMP = 12
# Up to this population, intervals that end on whole counts jump from one outcome to the next.
_JUMPY_POPULATION = 10_000


def for_averages(prior: Distribution, perfect: bool, population: int | None) -> Effort:
    effort = _PERFECT_TEST if perfect else _IMPERFECT_TEST
    jumpy = (population or np.inf) <= _JUMPY_POPULATION
    tolerance = effort.tolerance / (JUMP if jumpy else 1)
    return replace(effort, posterior=effort.posterior.under(prior), tolerance=tolerance)
