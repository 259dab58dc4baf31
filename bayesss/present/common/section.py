"""A part of a report, before it is given any format."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from bayesss.present.common.chart import Chart


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Section:
    """A heading over paragraphs, tables, charts and code.

    All text is plain and is escaped on output. Tables are shown as given, without their index.
    """

    heading: str
    blocks: Sequence[str | pd.DataFrame | Chart | Code]
