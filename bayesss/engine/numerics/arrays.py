"""Array types, and the few array idioms that the engine repeats."""

from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import special

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
# A named tuple of arrays with one entry for each row.
Table = TypeVar("Table", bound=tuple[Any, ...])

TINY = 1e-300

# Underflow, overflow and log(0) are routine in far tails, and every use allows for them.
quiet = np.errstate(all="ignore")


def expit_pair(t: Floats) -> tuple[Floats, Floats]:
    """z and 1 - z for t = logit(z), both to full relative precision."""
    odds = np.exp(np.clip(t, -690.0, 690.0))  # exp overflows at 710.
    rest = 1 / (1 + odds)
    return odds * rest, rest


def log_choose(n: Any, k: Any) -> Floats:
    """log C(n, k), also for counts that are not whole."""
    return -special.betaln(k + 1, n - k + 1) - np.log1p(n)


def picked(table: Table, rows: Ints | Bools | slice) -> Table:
    return type(table)(*(column[rows] for column in table))


def stacked(one: Table, other: Table) -> Table:
    return type(one)(*map(np.concatenate, zip(one, other, strict=True)))


def run_starts(groups: Ints) -> Ints:
    """Where each run of equal values begins."""
    return np.flatnonzero(np.concatenate(([True], groups[1:] != groups[:-1])))


def runs_of(counts: Ints) -> tuple[Ints, Ints]:
    """Each index repeated `counts` times, and the rank 0, 1, ... within its run."""
    owner = np.repeat(np.arange(counts.size), counts)
    return owner, np.arange(owner.size) - (np.cumsum(counts) - counts)[owner]


def distinct(*columns: NDArray[Any]) -> tuple[Ints, Ints]:
    """One index of each distinct row, sorted by the last column, and which of them each row is."""
    order = np.lexsort(columns)
    table = np.array(columns)[:, order]
    new = np.concatenate(([True], (table[:, 1:] != table[:, :-1]).any(axis=0)))
    group = np.empty_like(order)
    group[order] = np.cumsum(new) - 1
    return order[new], group


def chunks(total: int, size: int) -> Iterator[slice]:
    size = max(size, 1)
    return (slice(start, start + size) for start in range(0, total, size))
