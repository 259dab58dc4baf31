"""A belief restated in words, and the outline of its density."""

import numpy as np

from bayesss.inputs.belief_forms import distribution
from bayesss.inputs.beliefs import Belief
from bayesss.inputs.distributions import Beta
from bayesss.present.common.numbers import percent, span


def describe(belief: Belief) -> str:
    """The mean and the central 95% range, and the Beta that a statement amounts to.

    >>> describe(Beta(2, 10))
    'Mean 16.7%; 95% sure it is 2.3% to 41.3%'
    """
    known = distribution(belief)
    if not known.width:
        return f"Exactly {percent(known.low)}"
    low, high = known.ppf([0.025, 0.975])
    said = f"Mean {percent(known.mean())}; 95% sure it is {span(low, high)}"
    if known is belief:
        return said
    assert isinstance(known, Beta)
    return f"{said}: Beta({_shape(known.a)}, {_shape(known.b)})"


def _shape(shape: float) -> str:
    return f"{shape:.4g}" if shape < 1000 else f"{shape:.0f}"


def outline(belief: Belief, bars: int = 60) -> tuple[float, float, list[float]]:
    """Round ends around an uncertain belief, and its density between them with a top of 1."""
    known = distribution(belief)
    first, last = known.ppf([0.001, 0.999])
    step = 10 ** np.floor(np.log10(max(last - first, 1e-6)))
    low = max(round(float(np.floor(first / step - 0.01) * step), 6), 0.0)
    high = min(round(float(np.ceil(last / step + 0.01) * step), 6), 1.0)
    mass = np.diff(known.cdf(np.linspace(low, high, bars + 1)))  # Finite where the density is not.
    return low, high, (mass / (mass.max() or 1)).tolist()
