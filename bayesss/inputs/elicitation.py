"""The shapes of the Beta that says what a person knows."""

from collections.abc import Callable

import numpy as np
from scipy import special

from bayesss.inputs.ranges import CONFIDENCE, PROPORTION, SHAPE, VALIDATION_SIZE, InputError


def shapes_from_mode(
    mode: float, above: float | None, below: float | None, confidence: float
) -> tuple[float, float]:
    """Concentrate a Beta on `mode` until `confidence` lies on the stated side of the bound."""
    if (above is None) == (below is None):
        raise InputError("above", "Give exactly one of above and below.")
    side = "above" if below is None else "below"
    mode = PROPORTION.check("mode", mode)
    bound = PROPORTION.check(side, above if below is None else below)
    confidence = CONFIDENCE.check("confidence", confidence)
    if (bound >= mode) if side == "above" else (bound <= mode):
        raise InputError(
            side,
            f"The most likely value ({{mode}}) must itself lie {side} the bound ({{bound}}).",
            mode=mode,
            bound=bound,
        )

    def surplus(log_strength: float) -> float:
        strength = np.exp(log_strength)
        under = special.betainc(1 + mode * strength, 1 + (1 - mode) * strength, bound)
        return (under if side == "below" else 1 - under) - confidence

    # The confidence can dip before it rises; the last crossing is the informative Beta.
    grid = np.linspace(-14, np.log((SHAPE.high - 1) / max(mode, 1 - mode)), 400)
    short = np.flatnonzero([surplus(point) < 0 for point in grid])
    if not short.size:
        raise InputError(
            "confidence",
            "No Beta fits: with no knowledge at all one is already more than {confidence} "
            f"sure that the value is {side} {{bound}}. Move the bound towards the most "
            "likely value, or raise the confidence.",
            confidence=confidence,
            bound=bound,
        )
    if short[-1] == grid.size - 1:
        raise _too_sharp(side)
    strength = float(np.exp(_root(surplus, grid[short[-1]], grid[short[-1] + 1])))
    return 1 + mode * strength, 1 + (1 - mode) * strength


def shapes_from_range(low: float, high: float, probability: float) -> tuple[float, float]:
    """Put (1 - probability)/2 under `low` and as much over `high`."""
    low, high = PROPORTION.check("low", low), PROPORTION.check("high", high)
    tail = (1 - CONFIDENCE.check("probability", probability)) / 2
    if low >= high:
        raise InputError("low", "low ({low}) must be below high ({high}).", low=low, high=high)
    if low == 0 or high == 1:
        raise InputError(
            "low" if low == 0 else "high",
            "A plausible range leaves some chance on both sides, so it cannot touch {zero} or "
            "{one}. State a most likely value and one bound instead.",
            zero=0,
            one=1,
        )

    def surplus(log_a: float) -> float:
        a = np.exp(log_a)
        return float(special.betainc(a, special.btdtrib(a, tail, low), high)) - (1 - tail)

    vaguest, sharpest = np.log([SHAPE.low, SHAPE.high])
    if surplus(sharpest) < 0:
        raise _too_sharp("low")
    if surplus(vaguest) < 0:
        a = float(np.exp(_root(surplus, vaguest, sharpest)))
        b = float(special.btdtrib(a, tail, low))
        if b > SHAPE.high:
            raise _too_sharp("low")
        if b >= SHAPE.low:
            return a, b
    raise InputError(
        "probability",
        f"No Beta with shapes of at least {SHAPE.low:g} is that vague. "
        "Narrow the range, or raise its probability.",
    )


def shapes_from_counts(correct: int, total: int) -> tuple[float, float]:
    """Update Beta(1, 1) by the counts."""
    hits, tried = VALIDATION_SIZE.check("correct", correct), VALIDATION_SIZE.check("total", total)
    if hits > tried:
        raise InputError(
            "correct", f"The number found ({hits:,}) must not be above the total ({tried:,})."
        )
    return hits + 1, tried - hits + 1


def _root(function: Callable[[float], float], low: float, high: float) -> float:
    from scipy.optimize import brentq  # Slow to import, and needed only here.

    return float(brentq(function, low, high))


def _too_sharp(field: str) -> InputError:
    return InputError(
        field,
        f"That statement needs a Beta with a shape above the limit of {SHAPE.high:,.0f}. "
        "Allow a wider margin, or use a fixed value.",
    )
