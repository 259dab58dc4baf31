"""The table that one browser session works on. No other session can reach it."""

from dataclasses import dataclass, field

import streamlit as st

from bayesss.dashboard.runtime.state import forget
from bayesss.files.table import Grid, Table, TableOptions, interpret, read_grid
from bayesss.inputs.ranges import InputError
from bayesss.monitoring.rows import AnalysedRows
from bayesss.planning.plan import Use


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes | str | Grid
    options: TableOptions = TableOptions()


@dataclass
class Loaded:
    """A table that could be read, and its last results under each use."""

    name: str
    grid: Grid
    options: TableOptions
    table: Table
    analysed: dict[Use, AnalysedRows] = field(default_factory=dict)


@dataclass
class SessionTable:
    """The table in use, and the last one that was refused or raised a question."""

    loaded: Loaded | None = None
    refused: tuple[Source, InputError] | None = None
    attempts: int = 0

    def load(self, source: Source) -> None:
        self.attempts += 1
        content, options = source.content, source.options
        try:
            grid = content if isinstance(content, Grid) else read_grid(content, options)
            self.loaded = Loaded(source.name, grid, options, interpret(grid, options))
        except InputError as error:
            self.refused = (source, error.with_traceback(None))
        else:
            self.refused = None
            forget("forest.")

    def clear(self) -> None:
        self.loaded = self.refused = None
        forget("strata.view")

    def key(self, name: str) -> str:
        """A widget key that changes with every attempt, which empties the widget."""
        return f"table.{name}.{self.attempts}"


def session_table() -> SessionTable:
    session: SessionTable = st.session_state.setdefault("table", SessionTable())
    return session
