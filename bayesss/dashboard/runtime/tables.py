"""A tab's table, read and analysed in the workers.

A page that shows a table holds on to it, and a download then finds it here. Once no page does, it
leaves the server's memory.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256
from weakref import WeakValueDictionary

from bayesss.dashboard.document.table import unpack
from bayesss.dashboard.runtime.workers import WORKERS, report
from bayesss.files.table import Grid, Table, TableOptions, interpret, read_grid
from bayesss.monitoring.rows import AnalysedRows, analyse_rows, row_plan
from bayesss.monitoring.stratum import Stratum
from bayesss.planning.plan import Plan, Use
from bayesss.present.screens import Work

Waiting = Callable[[float], object]


@dataclass
class Loaded:
    """A table that could be read, and its last results under each use."""

    id: str
    name: str
    grid: Grid
    options: TableOptions
    table: Table
    analysed: dict[Use, AnalysedRows] = field(default_factory=dict)


_IN_USE: WeakValueDictionary[str, Loaded] = WeakValueDictionary()


def loaded(packed: str, owner: str, waiting: Waiting | None = None) -> Loaded:
    """The table that a tab holds as `packed`."""
    known = _IN_USE.get(_id(packed))
    if known is None:
        known = WORKERS.run(owner, _read, packed, lane="table", waiting=waiting)
    return _IN_USE.setdefault(known.id, known)


def analysed(table: Loaded, work: Work, owner: str, waiting: Waiting | None = None) -> AnalysedRows:
    plan, use = row_plan(work.plan), work.inputs.use
    weight = work.inputs.weight if use == "evidence" else 1.0
    rows = table.analysed.get(use)
    if rows is None or (rows.plan, rows.weight) != (plan, weight):
        arguments = plan, table.table.strata, use, weight
        rows = WORKERS.run(owner, _analyse, *arguments, lane="table", waiting=waiting)
        table.analysed[use] = rows
    return rows


def _id(packed: str) -> str:
    return sha256(packed.encode(errors="replace")).hexdigest()


def _read(packed: str) -> Loaded:
    source = unpack(packed)
    content, options = source.content, source.options
    grid = content if isinstance(content, Grid) else read_grid(content, options)
    return Loaded(_id(packed), source.name, grid, options, interpret(grid, options))


def _analyse(plan: Plan, strata: list[Stratum], use: Use, weight: float) -> AnalysedRows:
    return analyse_rows(plan, strata, use=use, weight=weight, progress=report)
