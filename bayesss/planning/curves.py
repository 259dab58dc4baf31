"""A question as a function of the sample size, and the sizes at which to draw it."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bayesss.inputs.design import Design
from bayesss.planning.plan import Plan
from bayesss.questions import Question
from bayesss.study.study import Study

# Few, since each costs a sum over all outcomes, and denser where the curves bend most.
_FRACTIONS = np.array([0, 0.04, 0.115, 0.22, 0.36, 0.54, 0.76, 1])
_STEPS = 40


def round_up(value: float, mantissas: Iterable[float]) -> float:
    """The next number that is one of `mantissas`, which start at 1, times a power of ten.

    >>> round_up(274, (1, 2, 5)), round_up(501, (1, 2, 5))
    (500.0, 1000.0)
    """
    decade = 10.0 ** math.floor(math.log10(value))
    return next((m * decade for m in mantissas if m * decade >= value), 10 * decade)


def horizon(plan: Plan) -> float:
    """A size that shows the goal being reached, or the curve levelling off short of it."""
    found = plan.sample_size()
    if found.n is not None:
        return 1.3 * found.n
    if found.obstacle == "limit":
        return plan.question.levelling_size(plan.study)
    return plan.design.largest_size


def size_grid(design: Design, reach: float) -> tuple[int, ...]:
    """Sizes that the design allows, from 0 to a round number of at least `reach`.

    The round end keeps the axis still during a drag, and lets unchanged curves be reused.
    """
    step = design.cluster_size
    last = min(round_up(max(reach, 20, 5 * step), (1, 1.5, 2, 3, 4, 6, 8)), design.largest_size)
    return tuple(np.unique(np.round(_FRACTIONS * (last // step)).astype(int) * step).tolist())


def through(sizes: tuple[int, ...], n: int) -> tuple[int, ...]:
    """The sizes with `n` in place of the nearest inner one, so that a curve meets its mark.

    >>> through((0, 10, 20, 30), 18)
    (0, 10, 18, 30)
    """
    nearest = min(sizes[1:-1], key=lambda size: abs(size - n), default=n)
    return sizes if n in sizes else tuple(sorted({*sizes, n} - ({nearest} - {n})))


def curve_sizes(plan: Plan, reach: float) -> tuple[int, ...]:
    """`size_grid`, or for a sawtooth even steps and the jump at the plan's size."""
    grid, step = size_grid(plan.design, reach), plan.design.cluster_size
    if not plan.question.sawtooth:
        return grid
    sizes = {step * round(share * (grid[-1] // step)) for share in np.linspace(0, 1, _STEPS + 1)}
    if (n := plan.sample_size().n) and n <= grid[-1]:
        sizes |= {n - step, n}
    return tuple(sorted(sizes))


@lru_cache(maxsize=512)
def criterion_curve(
    study: Study, question: Question, sizes: tuple[int, ...]
) -> NDArray[np.float64]:
    values = question.values(study, sizes)
    values.flags.writeable = False
    return values


@lru_cache(maxsize=256)
def finest_resolution(study: Study, question: Question, n: int | None = None) -> float:
    return question.finest_resolution(study, n)
