"""The result of a finished survey."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike

from bayesss.inputs.fields import Number, check_fields
from bayesss.inputs.ranges import SIZE, InputError
from bayesss.inputs.scales import PROPORTION, Scale


@dataclass(frozen=True)
class Survey:
    """The counts of a finished survey.

    Parameters
    ----------
    n, x : int
        The tests with a result, and the positives among them.
    weight : float
        From 0 to 1. Below 1 it discounts both counts.

    Examples
    --------
    >>> Survey(200, 26)
    Survey(n=200, x=26, weight=1.0)
    """

    n: Annotated[int, Number("Tested then (n)", Scale(SIZE))]
    x: Annotated[int, Number("Positive then (x)", Scale(SIZE))]
    weight: Annotated[float, Number("Weight of those results", PROPORTION)] = 1.0

    def __post_init__(self) -> None:
        check_fields(self)
        check_positives(self.n, self.x)


def check_positives(n: ArrayLike, x: ArrayLike) -> None:
    """Refuse more positives than tests."""
    tests, positives = np.broadcast_arrays(n, x)
    excess = positives > tests
    if excess.any():
        raise InputError(
            "x",
            f"x ({positives[excess].flat[0]:,.0f} positives) must not be above "
            f"n ({tests[excess].flat[0]:,.0f} tested).",
        )
