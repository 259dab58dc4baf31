"""Array types and the few array idioms that the engine repeats."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

TINY = 1e-300

# Underflow, overflow and log(0) are routine in far tails, and every use allows for them.
quiet = np.errstate(all="ignore")


def clip(values: Any, low: Any, high: Any) -> Any:
    """`np.clip` without its microsecond of overhead."""
    return np.minimum(np.maximum(values, low), high)


def split_logit(t: Floats) -> tuple[Floats, Floats]:
    """z and 1 - z for t = logit(z), both to full relative precision."""
    odds = np.exp(clip(t, -690.0, 690.0))
    rest = 1 / (1 + odds)
    return odds * rest, rest


def log_choose(n: Any, k: Any) -> Floats:
    """Also for counts that are not whole."""
    return -special.betaln(k + 1, n - k + 1) - np.log1p(n)


def starts_of(groups: Ints) -> Ints:
    """Where each run of equal values begins."""
    return np.flatnonzero(np.concatenate(([True], groups[1:] != groups[:-1])))


def spread(counts: Ints) -> tuple[Ints, Ints]:
    """Each owner repeated `counts` times, and the rank 0, 1, ... within its run."""
    owner = np.repeat(np.arange(counts.size), counts)
    return owner, np.arange(owner.size) - (np.cumsum(counts) - counts)[owner]


def distinct(*columns: Floats) -> tuple[Ints, Ints]:
    """One index of each distinct row, and which of those every row equals."""
    order = np.lexsort(columns)
    table = np.array(columns)[:, order]
    new = np.concatenate(([True], (table[:, 1:] != table[:, :-1]).any(axis=0)))
    twin = np.empty_like(order)
    twin[order] = np.cumsum(new) - 1
    return order[new], twin


def chunks(total: int, size: int) -> Iterator[slice]:
    size = max(size, 1)
    return (slice(start, start + size) for start in range(0, total, size))
