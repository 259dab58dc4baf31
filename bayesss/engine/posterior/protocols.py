"""What the interval solver needs of a batch of distributions on [0, 1]."""

from typing import Protocol

from bayesss.engine.numerics.arrays import Bools, Floats, Ints

DENSITY = -1


class Batch(Protocol):
    """Rows 0 to size - 1 are the distributions; row size + i is the mirror image of row i.

    An upper tail is the mirror image's lower tail, so both keep their relative precision.
    """

    size: int
    log_concave: Bools
    log_evidence: Floats

    @property
    def mean(self) -> Floats: ...

    @property
    def std(self) -> Floats: ...

    def landmarks(self, rows: Ints) -> Floats:
        """Logits spread over each row's mass and into both tails, of shape (rows, landmarks)."""
        ...

    def tail(self, order: int, rows: Ints, z: Floats, rest: Floats) -> tuple[Floats, Floats]:
        """log E[(z - Z)^order; Z < z] and its slope in logit(z), where `rest` is 1 - z.

        The order `DENSITY` gives the log density.
        """
        ...
