"""What names a row, and which rows may count the same subjects twice."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from bayesss.files.table.cells import looks_numeric
from bayesss.files.table.columns import Columns, plain_name, plain_words
from bayesss.monitoring.stratum import Overlap, Stratum

_MOST_LABELS = 3
_SUM = "(grand|sub|eu)?(totals?|totale|totaal)|(gesamt|zwischen)?summe|(ins)?gesamt"
_TOTAL = re.compile(rf"({_SUM})\b.*|.*\b({_SUM})\d*|sum|overall")
_ALL = re.compile("all(regions|herds|countries)?")
_CODE = re.compile(r"\S*\d\S*")


def label_columns(columns: Columns) -> list[str]:
    """The first few columns that tell rows apart: names, then codes, dates and whole numbers."""
    # In a table that bayesss wrote, the results start with these two, and name no row.
    pairs = list(pairwise(map(plain_name, columns)))
    if ("row", "apparent") in pairs:
        columns = dict(islice(columns.items(), pairs.index(("row", "apparent"))))
    words = _word_columns(columns)
    words.sort(
        key=lambda name: (
            not any(map(str.isalpha, "".join(columns[name]))),
            all(_CODE.fullmatch(cell) for cell in columns[name] if cell),
        )
    )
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
    """Mark totals and repeated labels. Equal sample sizes are normal, and say nothing."""
    totals = _totals([columns[name] for name in labels])
    surveys = [stratum.survey for stratum in strata if stratum.survey]
    sums = (sum(survey.n for survey in surveys), sum(survey.x for survey in surveys))
    first: dict[str, int] = {}

    def overlap(position: int, stratum: Stratum) -> Overlap | None:
        if not stratum.survey:
            return None
        n, x = stratum.survey.n, stratum.survey.x
        if position in totals:
            return Overlap("total")
        if len(surveys) > 2 and x and (2 * n, 2 * x) == sums:
            return Overlap("sum")
        if stratum.label and first.setdefault(stratum.label, stratum.row) != stratum.row:
            return Overlap("label", first[stratum.label])
        return None

    return [replace(s, overlap=overlap(position, s)) for position, s in enumerate(strata)]


def _word_columns(columns: Columns) -> list[str]:
    return [
        name
        for name, cells in columns.items()
        if any(cell and not looks_numeric(cell) for cell in cells)
    ]


def _totals(labels: list[Sequence[str]]) -> set[int]:
    """The positions of rows labelled as totals.

    "Coast, all" is one only beside a "Coast, calves". Alone, it is all there is of Coast.
    """
    rows = list(zip(*labels, strict=True))
    found = set()
    for column, cells in enumerate(labels):
        whole = {cell for cell in set(cells) if _ALL.fullmatch(plain_name(cell))}
        named = {cell for cell in set(cells) if _TOTAL.fullmatch(plain_words(cell))}
        rests = [row[:column] + row[column + 1 :] for row in rows]
        split = {rest for rest, cell in zip(rests, cells, strict=True) if cell not in whole}
        for position, (rest, cell) in enumerate(zip(rests, cells, strict=True)):
            if cell in named or (cell in whole and (rest in split or not any(rest))):
                found.add(position)
    return found
