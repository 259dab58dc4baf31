"""Several kinds of posteriors behind one numbering of rows."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from bayesss.engine.numerics.arrays import Floats, Ints
from bayesss.engine.posterior.protocols import Choices, Intervals, Posteriors, Tails


class Mixed:
    """Each part comes with the rows that it holds, in its own order."""

    def __init__(self, parts: Sequence[tuple[Ints, Posteriors]], log_evidence: Floats) -> None:
        self.log_evidence = log_evidence
        self._parts = [part for _, part in parts]
        self._part_of, self._own_row = np.empty((2, log_evidence.size), dtype=np.intp)
        for index, (rows, _) in enumerate(parts):
            self._part_of[rows], self._own_row[rows] = index, np.arange(rows.size)

    def mean(self, rows: Ints) -> Floats:
        return self._gather(rows, lambda part, own, _: part.mean(own))

    def density(self, rows: Ints, p: Floats) -> Floats:
        return self._gather(rows, lambda part, own, its: part.density(own, p[its]))

    def log_tails(self, rows: Ints, order: int, lower: Floats, upper: Floats) -> Tails:
        def ask(part: Posteriors, own: Ints, its: Ints) -> Tails:
            return part.log_tails(own, order, lower[its], upper[its])

        return Tails(*self._gather(rows, ask))

    def optimal_intervals(self, choices: Choices, length: Floats) -> Intervals:
        def ask(part: Posteriors, own: Ints, its: Ints) -> Intervals:
            return part.optimal_intervals(choices.pick(its)._replace(rows=own), length[its])

        return Intervals(*self._gather(choices.rows, ask))

    def shortest_lengths(self, choices: Choices, coverage: Floats) -> Floats:
        def ask(part: Posteriors, own: Ints, its: Ints) -> Floats:
            return part.shortest_lengths(choices.pick(its)._replace(rows=own), coverage[its])

        return self._gather(choices.rows, ask)

    def _gather(self, rows: Ints, ask: Callable[[Posteriors, Ints, Ints], ArrayLike]) -> Floats:
        """`ask(part, its own rows, their places in rows)` of each part, joined in order."""
        part_of = self._part_of[rows]
        places = {index: np.flatnonzero(part_of == index) for index in np.unique(part_of)}
        answers = [ask(self._parts[i], self._own_row[rows[its]], its) for i, its in places.items()]
        return np.concatenate(answers, axis=-1)[..., np.concatenate([*places.values()]).argsort()]
