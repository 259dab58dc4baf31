"""What names a row, and which rows may count the same subjects twice."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bayesss.files.table.cells import looks_numeric
from bayesss.files.table.columns import Columns, plain_name
from bayesss.monitoring.stratum import Overlap, Stratum

_MOST_LABELS = 3
_TOTAL = re.compile(
    r"(grand|sub|eu)?totals?|totale|sum|summe|(ins)?gesamt|overall|all(regions|herds|countries)?"
)


def label_columns(columns: Columns) -> list[str]:
    """The first few columns that tell rows apart, names before dates before whole numbers."""
    words = _word_columns(columns)
    words.sort(key=lambda name: not any(map(str.isalpha, "".join(columns[name]))))
    codes = [name for name, cells in columns.items() if "".join(cells).isdecimal()]
    chosen: list[str] = []
    distinct = 1
    for name in words + codes:
        count = len(set(zip(*(columns[c] for c in [*chosen, name]), strict=True)))
        if count > distinct and len(chosen) < _MOST_LABELS:
            chosen.append(name)
            distinct = count
    return [name for name in columns if name in (chosen or (words + codes)[:1])]


def join_label(parts: Iterable[str]) -> str:
    """One line, spelled the same whichever way its accents were stored."""
    return unicodedata.normalize("NFC", " · ".join(" ".join(p.split()) for p in parts if p))


def mark_overlaps(strata: Sequence[Stratum], columns: Columns, labels: list[str]) -> list[Stratum]:
    """Mark totals, repeated labels, and counts that repeat under a shared label.

    Official exports give one row per subtype, each with its parent's number tested.
    """
    shared = {name: columns[name] for name in [*labels, *_word_columns(columns)]}
    varying = {name for name in labels if len(set(columns[name])) > 1}
    surveys = [stratum.survey for stratum in strata if stratum.survey]
    sums = (sum(survey.n for survey in surveys), sum(survey.x for survey in surveys))
    first: dict[object, int] = {}

    def overlap(position: int, stratum: Stratum) -> Overlap | None:
        if not stratum.survey:
            return None
        n, x = stratum.survey.n, stratum.survey.x
        if any(_is_total(columns[name][position]) for name in labels):
            return Overlap("total")
        if len(surveys) > 2 and x and (2 * n, 2 * x) == sums:
            return Overlap("sum")
        if stratum.label and first.setdefault(stratum.label, stratum.row) != stratum.row:
            return Overlap("label", first[stratum.label])
        keys = [
            (name, cells[position], n, None if name in varying else x)
            for name, cells in shared.items()
            if cells[position]
        ]
        earliest = min([first.setdefault(key, stratum.row) for key in keys], default=stratum.row)
        return Overlap("counts", earliest) if earliest != stratum.row else None

    return [replace(s, overlap=overlap(position, s)) for position, s in enumerate(strata)]


def _word_columns(columns: Columns) -> list[str]:
    return [
        name
        for name, cells in columns.items()
        if any(cell and not looks_numeric(cell) for cell in cells)
    ]


def _is_total(label: str) -> bool:
    return bool(_TOTAL.fullmatch(plain_name(label))) or label.lower().startswith("total ")
