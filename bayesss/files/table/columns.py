"""Which row is the header, and which column holds what."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from bayesss.files.table.cells import looks_numeric
from bayesss.files.table.options import NO_COLUMN, Ambiguous, TableOptions, quoted
from bayesss.inputs.numerals import readings

Columns = Mapping[str, Sequence[str]]

HEADER_DEPTH = 50
MEANINGS = {
    "tested": "the number tested",
    "positive": "the number positive",
    "sensitivity": "the test's sensitivity",
    "specificity": "the test's specificity",
    "population": "the population size",
}
REQUIRED = ("tested", "positive")

# Names are compared in lower case, without accents, spaces, punctuation or bracketed units.
_COUNT = "(tot|total)?(n|no|nr|num|number|anzahl)?(of)?"
_UNIT = "(units|animals|samples|subjects|people|individuals|herds|pools|tests|tiere|proben)?"
_TESTED = "(tested|examined|sampled|screened|analy[sz]ed|getestete?|untersuchte?|testes)"
_POSITIVE = "(sero)?(pos|positives?|positiv|positifs?|positivos?)"
_NAMES = {
    "tested": f"n|samplesize|stichproben?(umfang)?|{_COUNT}{_UNIT}{_TESTED}{_UNIT}n?",
    "positive": f"x|{_COUNT}{_UNIT}(tested)?{_POSITIVE}{_UNIT}n?",
    "sensitivity": "(test|diagnostic|d)?(se|sens|sensitivity|sensitivitat|sensibilite)",
    "specificity": "(test|diagnostic|d)?(sp|spec|specificity|spezifitat|specificite)",
    "population": "(pop|population)(size)?|(herd|flock)size",
}
_LAST_RESORT = {"tested": f"total|{_COUNT}(samples|tests|proben)", "positive": "cases|infected"}
_BRACKETS = re.compile(r"\(.*?\)|\[.*?\]")


def plain_name(name: str) -> str:
    """`name` in lower case, with only its letters, digits and % sign outside brackets."""
    return re.sub(r"[^\w%]|_", "", _BRACKETS.sub("", unicodedata.normalize("NFKD", name))).lower()


def header_score(row: Sequence[str], options: TableOptions) -> int:
    """How many of the two required columns `row` names."""
    names = [name for name in row if 0 < len(name) < 200]
    return sum(
        bool(_named(names, chosen) if (chosen := getattr(options, role)) else _known(names, role))
        for role in REQUIRED
    )


def find_header(rows: Sequence[Sequence[str]], options: TableOptions) -> int:
    """The position of the header, below any titles.

    Without known names it is the fullest row of words, the lowest where several are stacked.
    """

    def merit(position: int) -> tuple[int, int, bool]:
        row = rows[position]
        words = sum(bool(cell) and not looks_numeric(cell) for cell in row)
        over_data = any(map(looks_numeric, rows[min(position + 1, len(rows) - 1)]))
        score = header_score(row, options)
        if score < len(REQUIRED) <= sum(map(looks_numeric, row)):
            score = 0  # A row of counts whose label happens to be "X" or "Total".
        return score, words, over_data

    return max(range(min(len(rows), HEADER_DEPTH)), key=merit)


def assign_roles(columns: Columns, options: TableOptions) -> dict[str, str]:
    """The column for each role that has one."""
    roles: dict[str, str] = {}
    stated = {role: name for role in MEANINGS if (name := getattr(options, role))}
    for role, name in stated.items():
        if name != NO_COLUMN or role in REQUIRED:
            roles[role] = find_column([c for c in columns if c not in roles.values()], role, name)
    for role, meaning in MEANINGS.items():
        if role in stated:
            continue
        free = [name for name in columns if name not in roles.values()]
        found = [name for name in _known(free, role) if not _is_share(role, name, columns[name])]
        found = [name for name in found if any(columns[name])] or found
        if len(found) == 1:
            roles[role] = found[0]
        elif found:
            listed = " and ".join(map(quoted, found))
            choices = found if role in REQUIRED else [*found, NO_COLUMN]
            raise Ambiguous(role, f"Columns {listed} could each be {meaning}.", choices)
        elif role in REQUIRED:
            raise Ambiguous(role, f"No column is named like {meaning}.", free)
    _question_lone_abbreviation(columns, roles, stated)
    return roles


def find_column(names: Sequence[str], option: str, wanted: str) -> str:
    """The column that an option names."""
    found = _named(names, wanted)
    if len(found) != 1:
        raise Ambiguous(option, f"There is no unused column named {quoted(wanted)}.", names)
    return found[0]


def _named(names: Sequence[str], wanted: str) -> list[str]:
    if wanted in names:
        return [wanted]
    return [name for name in names if name.casefold() == wanted.strip().casefold()]


def _known(names: Sequence[str], role: str) -> list[str]:
    for patterns in (_NAMES, _LAST_RESORT):
        pattern = patterns.get(role)
        sign = "%" if role in ("sensitivity", "specificity") else ""
        if pattern and (
            found := [n for n in names if re.fullmatch(pattern, plain_name(n).strip(sign))]
        ):
            return found
    return []


def _is_share(role: str, name: str, cells: Sequence[str]) -> bool:
    """A column "Positive (%)" holds counts only if its cells read like "26 (13.0%)"."""
    marked = re.search(r"%|per ?cent|rate|proportion", name, re.IGNORECASE)
    return role in REQUIRED and bool(marked) and not any("(" in cell for cell in cells)


def _question_lone_abbreviation(
    columns: Columns, roles: Mapping[str, str], stated: Mapping[str, str]
) -> None:
    """Alone, "SE" is as often a standard error, and "sp" a species."""
    present = [role for role in ("sensitivity", "specificity") if role in roles]
    if len(present) != 1 or present[0] in stated:
        return
    role, name = present[0], roles[present[0]]
    cells = [cell for cell in columns[name] if cell]
    values = [min(readings(cell.split("/")[0].rstrip("% ")).values(), default=0) for cell in cells]
    likely = sum(0.25 <= value <= 1 or value >= 25 for value in values)
    if len(plain_name(name).strip("%")) == 2 and 2 * likely < len(cells):
        message = f"Column {quoted(name)} is named like {MEANINGS[role]}, but its values are not."
        raise Ambiguous(role, message, [name, NO_COLUMN])
