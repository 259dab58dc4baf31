"""Gauss-Jacobi rules for a Beta prior, and how sharp a likelihood each can integrate."""

from functools import lru_cache

import numpy as np

from bayesss.engine.numerics.arrays import Floats

ORDERS = np.array([2, 3, 5, 8, 13, 21, 34, 55])

_REFERENCE_ORDER = 89
_SHARPNESS = 0.03 * 1.2 ** np.arange(36)


@lru_cache(maxsize=512)
def rule(a: float, b: float, order: int) -> tuple[Floats, Floats]:
    """Nodes and weights for an expectation under Beta(a, b), by Golub and Welsch.

    SciPy's `roots_jacobi` overflows at the shapes of a large validation study.
    """
    k = np.arange(1, order)
    span = a + b + 2 * k - 2
    odd = (a + k - 1) / span * np.where(k == 1, 1, (a + b + k - 2) / np.where(k == 1, 1, span - 1))
    even = k * (b + k - 1) / (span * (span + 1))
    last = (a + order - 1) / (a + b + 2 * order - 2)
    if order > 1:
        last *= (a + b + order - 2) / (a + b + 2 * order - 3)
    diagonal = np.append(odd, last) + np.append(0, even)
    nodes, vectors = np.linalg.eigh(np.diag(diagonal) + np.diag(np.sqrt(odd * even), -1))
    return np.clip(nodes, 1e-15, 1 - 1e-15), vectors[0] ** 2


@lru_cache(maxsize=128)
def sharpest(a: float, b: float, tolerance: float) -> Floats:
    """For each of `ORDERS`, the largest ratio of prior to likelihood spread that it resolves.

    Found by trial on bell curves, out to where the product of the two is negligible.
    """
    mean = a / (a + b)
    std = np.sqrt(mean * (1 - mean) / (a + b + 1))
    offsets = np.linspace(-4.5, 4.5, 23)[:, None] * np.hypot(1, _SHARPNESS)

    def integrals(order: int) -> Floats:
        nodes, weights = rule(a, b, order)
        distance = _SHARPNESS[:, None] * ((nodes - mean) / std) - offsets[..., None]
        return np.exp(np.maximum(-0.5 * distance**2, -600)) @ weights

    exact = integrals(_REFERENCE_ORDER)
    allowed = tolerance * np.sqrt(exact * exact.max(axis=0)) + 1e-12
    good = np.array([(np.abs(integrals(order) - exact) < allowed).all(0) for order in ORDERS])
    passed = np.logical_and.accumulate(good, axis=1).sum(axis=1)
    return np.maximum.accumulate(np.append(0, _SHARPNESS)[passed])
