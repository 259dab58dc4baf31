"""Many planned surveys as one set of arrays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bayesss.engine.numerics.arrays import Floats, Ints


class Surveys(NamedTuple):
    """What may differ between the surveys of one study.

    The `earlier` counts are evidence and the `expect` ones only a forecast. Both are already
    discounted. `truth`, unless NaN, is a known prevalence from which the outcomes arise.
    """

    n: Floats
    log_ratio: Floats
    earlier_positives: Floats
    earlier_negatives: Floats
    expect_positives: Floats
    expect_negatives: Floats
    truth: Floats

    def pick(self, which: Ints | slice) -> "Surveys":
        return Surveys(*(column[which] for column in self))

    def varied(self, **columns: ArrayLike) -> "Surveys":
        """With some columns replaced, all broadcast together and flattened."""
        merged = np.broadcast_arrays(*(self._asdict() | columns).values())
        return Surveys(*np.array(merged, dtype=float).reshape(len(merged), -1))

    @property
    def earlier(self) -> Floats:
        """Positives and negatives, of shape (2, surveys), like `expect`."""
        return np.array((self.earlier_positives, self.earlier_negatives))

    @property
    def expect(self) -> Floats:
        return np.array((self.expect_positives, self.expect_negatives))

    @property
    def truth_known(self) -> bool:
        return not np.isnan(self.truth[0])
