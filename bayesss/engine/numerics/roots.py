"""Newton's method within a shrinking bracket, on many equations at once (`rtsafe` of Press et al.).

SciPy's elementwise root finders take no derivative and no warm start, and cost several times as
much on these equations.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bayesss.engine.numerics.arrays import Floats, Ints, expit_pair
from bayesss.inputs.ranges import CalculationError

# Bisection alone closes the widest bracket in about 60 steps.
_MOST_STEPS = 120


class Tangent(NamedTuple):
    value: Floats
    slope: Floats


def find_upcrossing(
    equations: Callable[[Ints, Floats], Tangent],
    start: Floats,
    low: Floats | float,
    high: Floats | float,
    *,
    tolerance: float,
    step_tolerance: float = np.inf,
    resolution: float = 1e-11,
    patience: int = 8,
) -> Floats:
    """Where each of `equations(which, t)` passes from negative to positive.

    Once a value is within `tolerance` one more step is taken, so the error is about its square.
    At a jump, the upper side is returned, to within `resolution`. After `patience` steps, one that
    is not half as long as the last gives way to bisection.
    """
    t = np.clip(start, low, high)
    roots, which, last_step = t.copy(), np.arange(t.size), np.full(t.size, np.inf)
    for count in range(_MOST_STEPS):
        if not which.size:
            return roots
        value, slope = equations(which, t)
        short = value < 0
        low, high = np.where(short, t, low), np.where(short, high, t)
        step = value / slope
        t = t - step
        inside = (t >= low) & (t <= high)
        done = inside & (np.abs(value) < tolerance) & (np.abs(step) < step_tolerance)
        if count >= patience:
            inside &= done | (np.abs(step) < last_step[which] / 2)
            last_step[which] = np.minimum(np.abs(step), high - low)
        if not inside.all():
            # Halving on the asinh scale closes a very wide bracket in a few steps.
            middle = np.sinh((np.arcsinh(low) + np.arcsinh(high)) / 2)
            closed = ~done & (high - low < resolution)
            if np.isnan(value[closed]).any():
                break
            t = np.where(closed, high, np.where(inside, t, middle))
            done |= closed
        roots[which] = t
        which, t, low, high = which[~done], t[~done], low[~done], high[~done]
    raise CalculationError("an equation could not be solved")


class Factor(NamedTuple):
    """u^power, where u grows by the share `elasticity` of any relative growth in its argument."""

    power: Floats
    elasticity: Floats


class Peak(NamedTuple):
    """A mode on the logit scale, and the standard deviation that the curvature there suggests."""

    centre: Floats
    scale: Floats


def find_peak(
    shapes: tuple[Floats, Floats],
    factors: Callable[[Ints, Floats, Floats], tuple[Factor, Factor]],
    start: Floats,
    low: Floats | float,
    high: Floats | float,
) -> Peak:
    """The peak of z^a (1 - z)^b u(z)^α w(1 - z)^β over t = logit(z), to 0.3 of its scale.

    The log's slope is (a + α e_u)(1 - z) - (b + β e_w) z, for the elasticities e of the two
    `factors(which, z, 1 - z)`. The log of the ratio of its two terms is nearly linear in t.
    """
    scale = np.empty_like(start)

    def balance(which: Ints, t: Floats) -> Tangent:
        (z, rest), (a, b) = expit_pair(t), (shape[which] for shape in shapes)
        (alpha, e_u), (beta, e_w) = factors(which, z, rest)
        lower, upper = a + alpha * e_u, b + beta * e_w
        rising, falling = lower * rest, upper * z
        slope = (a + alpha * e_u**2) / lower * rest + (b + beta * e_w**2) / upper * z
        scale[which] = 1 / np.sqrt(slope * (rising + falling) / 2)
        return Tangent(np.log(falling / rising) / (slope * scale[which]), 1 / scale[which])

    centre = find_upcrossing(balance, start, low, high, tolerance=0.3, step_tolerance=0.3)
    return Peak(centre, scale)
