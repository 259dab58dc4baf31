"""Beta posteriors, in closed form."""

import numpy as np
from scipy import special

from bayesss.engine.numerics.arrays import Floats, Ints
from bayesss.engine.posterior.protocols import DENSITY

_LANDMARKS = np.array([-9, -4, -2, -1, 0, 1, 2, 4, 9])
_UNDERFLOW = 1e-200


class BetaBatch:
    """The posteriors of a Beta(a, b) prior after some positives and negatives."""

    def __init__(self, a: float, b: float, positives: Floats, negatives: Floats) -> None:
        first, second = a + positives, b + negatives
        total = first + second
        log_beta = special.betaln(first, second)
        self.size = first.size
        self.mean = first / total
        self.std = np.sqrt(first * second / (total + 1)) / total
        self.log_concave = (first >= 1) & (second >= 1)
        self.log_evidence = log_beta - special.betaln(a, b)
        self._a = np.concatenate((first, second))
        self._b = np.concatenate((second, first))
        self._log_beta = np.concatenate((log_beta, log_beta))

    def landmarks(self, rows: Ints) -> Floats:
        a, b = self._a[rows, None], self._b[rows, None]
        return np.log(a / b) + _LANDMARKS * np.sqrt(np.minimum(1 / a + 1 / b, 2))

    def tail(self, order: int, rows: Ints, z: Floats, rest: Floats) -> tuple[Floats, Floats]:
        a, b = self._a[rows], self._b[rows]
        log_density = (a - 1) * np.log(z) + (b - 1) * np.log(rest) - self._log_beta[rows]
        if order == DENSITY:
            return log_density, (a - 1) * rest - (b - 1) * z

        mass = special.betainc(a, b, z)
        rounded = rest < 1e-10
        if rounded.any():
            mass[rounded] = 1 - special.betainc(b[rounded], a[rounded], rest[rounded])

        # Stein's identity links each partial moment to the two before it.
        total, jacobian = a + b, z * rest
        pull = a * rest - b * z
        moment, growth = mass, np.exp(log_density) * jacobian
        for k in range(order):
            following = ((k * (z - rest) - pull) * moment + growth) / (total + k)
            moment, growth = following, (k + 1) * moment * jacobian
        log_moment, slope = np.log(moment), growth / moment

        # Where that underflows or cancels, the tail is locally a power of z.
        far = mass < _UNDERFLOW
        if order:
            far |= z * total < 1e-5
        if far.any():
            exponent = pull[far] / rest[far] + z[far] / rest[far]
            log_far = log_density[far] + (order + 1) * np.log(z[far])
            for k in range(order + 1):
                log_far += np.log(max(k, 1) / (exponent + k))
            log_moment[far], slope[far] = log_far, (exponent + order) * rest[far]
        return log_moment, slope
