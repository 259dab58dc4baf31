"""Counts in clusters and in herds, from their definitions."""

from typing import Any, NamedTuple

import numpy as np
from scipy import special, stats

# With a wider spread of the total than this, the saddlepoint formula is as good as the sum.
_WIDEST_SUMMED = 300


class Herd(NamedTuple):
    sampled: int
    within: float
    size: int | None = None
    reactors: int = 1

    @property
    def infected(self) -> int:
        assert self.size
        return int(np.ceil(self.size * self.within - 1e-9))


def herd_accuracy(herd: Herd | None, se: Any, sp: Any) -> tuple[Any, Any]:
    """The sensitivity and specificity of a herd's result, for each pair of an animal's."""
    if herd is None:
        return se, sp
    drawn = np.arange(herd.sampled + 1)
    if herd.size is None:
        chances = stats.binom.pmf(drawn, herd.sampled, herd.within)
    else:
        chances = stats.hypergeom.pmf(drawn, herd.size, herd.infected, herd.sampled)

    def exactly(k: int, n: int, chance: Any) -> Any:
        return special.comb(n, k) * chance**k * (1 - chance) ** (n - k) if k <= n else 0

    def too_few(infected: int) -> Any:
        return sum(
            exactly(true, infected, se) * exactly(false, herd.sampled - infected, 1 - sp)
            for true in range(herd.reactors)
            for false in range(herd.reactors - true)
        )

    missed = sum(chance * too_few(y) for y, chance in enumerate(chances) if chance > 1e-13)
    return np.clip(1 - missed, 0, 1), np.clip(too_few(0), 0, 1)


def total_chances(n: int, q: float, cluster_size: int, icc: float) -> Any:
    """P(x | q) for every x, by adding one cluster after the other."""
    chances, strength = np.ones(1), 1 / icc - 1
    for size in np.diff([*range(0, n, cluster_size), n]):
        one = stats.betabinom.pmf(np.arange(size + 1), size, q * strength, (1 - q) * strength)
        chances = np.convolve(chances, one)
    return chances


def log_total_chance(n: int, x: int, q: Any, cluster_size: int, icc: float) -> Any:
    """log P(x | q) for every q, also far in the tails and for millions of tests.

    Tilting each count by exp(θ count) makes x the mean, where a Fourier sum loses no digits.
    """
    counts, strength = np.arange(cluster_size + 1), 1 / icc - 1
    numbers, sizes = np.array([n // cluster_size, 1]), np.array([cluster_size, n % cluster_size])
    shapes = (each[:, None, None] * strength for each in (q, 1 - q))
    logs = stats.betabinom.logpmf(counts, sizes[:, None], *shapes)  # (q, kind of cluster, count)
    if x in (0, n):
        return logs[:, [0, 1], sizes * (x > 0)] @ numbers
    theta = np.zeros((q.size, 1, 1))
    for step in 32 / 2 ** np.arange(30):
        tilted = special.softmax(logs + theta * counts, axis=2)
        theta += step * np.sign(x - tilted @ counts @ numbers)[:, None, None]
    tilted = special.softmax(logs + theta * counts, axis=2)
    spread = np.sqrt((tilted @ counts**2 - (tilted @ counts) ** 2) @ numbers)
    if spread.min() > _WIDEST_SUMMED:
        at_mean = 1 / (np.sqrt(2 * np.pi) * spread)
    else:
        length = min(n + cluster_size, int(10 * spread.max()) + 10 * cluster_size) + 1
        whole, rest = np.fft.rfft(tilted, length).transpose(1, 0, 2)
        at_mean = np.fft.irfft(whole ** numbers[0] * rest, length)[:, x % length]
    untilted = special.logsumexp(logs + theta * counts, axis=2) @ numbers - theta.ravel() * x
    return untilted + np.log(np.maximum(at_mean, 1e-16))
