"""Gauss rules: for an expectation under a Beta distribution, and for a sum over integers.

A rule of k nodes is exact for polynomials of degree 2k - 1. Its nodes are the eigenvalues of the
Jacobi matrix of the weight's orthogonal polynomials (Golub and Welsch, 1969).
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bayesss.engine.numerics.arrays import Floats

# Few orders, so that many rows share each.
_ORDERS = (2, 3, 5, 8, 13, 21, 34, 55)
_REFERENCE_ORDER = 89
# Steps of 20%, up to beyond what the highest order resolves.
_SHARPNESS = 0.03 * 1.2 ** np.arange(36)


class Rule(NamedTuple):
    """The first axis runs over the nodes."""

    nodes: Floats
    weights: Floats


@lru_cache(maxsize=512)
def beta_rule(a: float, b: float, order: int) -> Rule:
    """For Beta(a, b). SciPy's `roots_jacobi` overflows at the shapes of a large validation study.

    The matrix has the diagonal c[2k] + c[2k + 1] and the off-diagonal √(c[2k + 1] c[2k + 2]),
    for the coefficients c of Gauss's continued fraction.
    """
    k = np.arange(1, order)
    span = a + b + 2 * k
    odd = np.append(a / (a + b), (a + k) * (a + b + k - 1) / (span * (span - 1)))
    even = k * (b + k - 1) / ((span - 2) * (span - 1))
    matrix = np.diag(odd + np.append(0, even)) + np.diag(np.sqrt(odd[:-1] * even), -1)
    nodes, vectors = np.linalg.eigh(matrix)
    return Rule(np.clip(nodes, 1e-15, 1 - 1e-15), vectors[0] ** 2)


def order_needed(a: float, b: float, sharpness: Floats, tolerance: float) -> Floats:
    """The least order for a bell that is `sharpness` times as narrow as Beta(a, b), or inf."""
    return np.append(_ORDERS, np.inf)[np.searchsorted(_sharpest(a, b, tolerance), sharpness)]


@lru_cache(maxsize=128)
def _sharpest(a: float, b: float, tolerance: float) -> Floats:
    """The most sharpness that each order resolves, by trial on bells up to 4.5 sd off centre."""
    mean = a / (a + b)
    std = np.sqrt(mean * (1 - mean) / (a + b + 1))
    offsets = np.linspace(-4.5, 4.5, 23)[:, None] * np.hypot(1, _SHARPNESS)

    def integrals(order: int) -> Floats:
        """Of shape (offsets, sharpnesses)."""
        nodes, weights = beta_rule(a, b, order)
        distance = _SHARPNESS[:, None] * ((nodes - mean) / std) - offsets[..., None]
        return np.exp(np.maximum(-0.5 * distance**2, -600)) @ weights

    exact = integrals(_REFERENCE_ORDER)
    allowed = tolerance * np.sqrt(exact * exact.max(axis=0)) + 1e-12
    good = np.array([(np.abs(integrals(order) - exact) < allowed).all(0) for order in _ORDERS])
    passed = np.logical_and.accumulate(good, axis=1).sum(axis=1)
    return np.maximum.accumulate(np.append(0, _SHARPNESS)[passed])


def integer_rule(count: Floats) -> Rule:
    """Four nodes for a sum over `count` consecutive integers, as offsets from their middle.

    The matrix has a zero diagonal and the squared off-diagonal k² (count² - k²) / (16k² - 4),
    so the squares of its eigenvalues solve a quadratic.
    """
    k_squared = np.array([[1.0], [4.0], [9.0]])
    one, two, three = k_squared * np.maximum(count**2 - k_squared, 0) / (16 * k_squared - 4)
    half = (one + two + three) / 2
    root = np.sqrt(half**2 - one * three) + 1e-30
    outer, inner = np.sqrt(half + root), np.sqrt(np.maximum(half - root, 0))
    outer_weight = count * (one - inner**2) / (4 * root)
    inner_weight = count / 2 - outer_weight
    weights = np.array((outer_weight, inner_weight, inner_weight, outer_weight))
    return Rule(np.array((-outer, -inner, inner, outer)), weights)
