"""Safeguarded Newton steps on many equations at once.

SciPy's elementwise root finders take no derivative and no warm start, and cost several
times as much on these equations.
"""

from collections.abc import Callable

import numpy as np

from bayesss.engine.numerics.arrays import Floats, Ints, clip
from bayesss.inputs.ranges import CalculationError

Equations = Callable[[Ints, Floats], tuple[Floats, Floats]]

_MOST_STEPS = 120


def find_upcrossing(
    equations: Equations,
    start: Floats,
    low: Floats | float,
    high: Floats | float,
    *,
    tolerance: float,
    step_tolerance: float = np.inf,
    resolution: float = 1e-11,
    patience: int = 8,
) -> Floats:
    """Where each equation passes from negative to positive between `low` and `high`.

    `equations(which, t)` gives values and slopes. Once a value is within `tolerance` one more
    step is taken, so the error is about its square. At a jump, the upper side is returned.
    After `patience` steps, one that is not half as long as the last gives way to bisection.
    """
    t = clip(start, low, high)
    roots, which, last_step = t.copy(), np.arange(t.size), np.full(t.size, np.inf)
    if not t.size:
        return roots
    for count in range(_MOST_STEPS):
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
        if done.all():
            return roots
        if done.any():
            keep = ~done
            which, t, low, high = which[keep], t[keep], low[keep], high[keep]
    raise CalculationError("an equation could not be solved")


def find_peak(
    pulls: Callable[[Ints, Floats], tuple[Floats, Floats, Floats, Floats]],
    start: Floats,
    low: Floats | float,
    high: Floats | float,
) -> tuple[Floats, Floats]:
    """The mode of each density and its standard deviation there, to a fraction of the latter.

    `pulls(which, t)` splits the log density's slope into an upward and a downward pull, both
    positive, and gives the rates at which the first fades and the second grows, on a log scale.
    """
    scale = np.empty_like(start)

    def balance(which: Ints, t: Floats) -> tuple[Floats, Floats]:
        up, down, fading, growing = pulls(which, t)
        slope = fading + growing
        sharpness = np.sqrt(slope * (up + down) / 2)
        scale[which] = 1 / sharpness
        return np.log(down / up) * sharpness / slope, sharpness

    return find_upcrossing(balance, start, low, high, tolerance=0.3, step_tolerance=0.3), scale
