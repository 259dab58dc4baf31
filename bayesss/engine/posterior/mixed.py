"""Several kinds of posteriors behind one numbering of rows."""

from collections.abc import Callable, Sequence

import numpy as np

from bayesss.engine.numerics.arrays import Bools, Floats, Ints
from bayesss.engine.posterior.continuous import Choices, Posteriors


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

    def cdf(self, rows: Ints, p: Floats) -> Floats:
        return self._gather(rows, lambda part, own, its: part.cdf(own, p[its]))

    def log_tails(self, rows: Ints, order: int, ends: Floats) -> Floats:
        return self._gather(rows, lambda part, own, its: part.log_tails(own, order, ends[:, its]))

    def place(self, choices: Choices, length: Floats) -> Floats:
        return self._gather(
            choices.rows, lambda part, own, its: part.place(_pick(choices, own, its), length[its])
        )

    def shortest(self, choices: Choices, coverage: Floats) -> Floats:
        return self._gather(
            choices.rows,
            lambda part, own, its: part.shortest(_pick(choices, own, its), coverage[its]),
        )

    def _gather(self, rows: Ints, ask: Callable[[Posteriors, Ints, Bools], Floats]) -> Floats:
        part_of = self._part_of[rows]
        answers = [
            ask(self._parts[index], self._own_row[rows[part_of == index]], part_of == index)
            for index in np.unique(part_of)
        ]
        joined = np.concatenate(answers, axis=-1)
        result = np.empty_like(joined)
        result[..., np.argsort(part_of, kind="stable")] = joined
        return result


def _pick(choices: Choices, rows: Ints, which: Bools) -> Choices:
    return Choices(rows, choices.power, choices.log_ratio[which])
