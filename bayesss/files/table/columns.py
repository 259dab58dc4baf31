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
    "pool_size": "the pool size",
}
REQUIRED = ("tested", "positive")

# Names are compared in lower case, without accents, spaces, punctuation or bracketed units.
_COUNT = "(tot|total)?(n|no|nr|num|number|anzahl)?(of)?"
_UNIT = "(units|animals|samples|subjects|people|individuals|herds|pools|tests|tiere|proben)?"
_TESTED = "(tested|examined|sampled|screened|analy[sz]ed|getestete?|untersuchte?|testes)"
_POSITIVE = "(sero)?(pos|positives?|positiv|positifs?|positivos?)"
_OF_TEST = "((of|des|du)(the)?tests?)?"
_NAMES = {
    "tested": f"n|samplesize|stichproben?(umfang)?|{_COUNT}{_UNIT}{_TESTED}{_UNIT}n?",
    "positive": f"x|{_COUNT}{_UNIT}(tested)?{_POSITIVE}{_UNIT}n?",
    "sensitivity": f"(test|diagnostic|d)?(se|sens|sensitivity|sensitivitat|sensibilite){_OF_TEST}",
    "specificity": f"(test|diagnostic|d)?(sp|spec|specificity|spezifitat|specificite){_OF_TEST}",
    "population": "(pop|population)(size)?|(herd|flock)size",
    "pool_size": "pool(size|gro(ss|ß)e)|sizeof(the)?pools?|(?!.*(pos|cost|price)).*perpool",
}
# Failing those, a name's words are searched, with a space between them: "pcr tested".
_DENIED = r"(?!.*\b(not|non|nicht|false|true|expected|neg\w*|date|year|month|week|day)\b)"
_HINTS = {
    "tested": r"^(total|((tot|total|n|no|nr|num|number|anzahl|of) ?)*(samples|tests|proben))$"
    rf"|^{_DENIED}(?!.*\b{_POSITIVE}\b).*\b{_TESTED}\b",
    "positive": rf"^(cases|infected)$|^{_DENIED}.*\b{_POSITIVE}\b",
    "sensitivity": r"sensitivi|sensibili|\bsens\b",
    "specificity": r"specifici|spezifit|\bspec\b",
    "pool_size": r"\bpool\w* size|size .*\bpool",
}
_MATTERS = re.compile(
    r"\b(d?s[ep]|accuracy|pop|population|pool(s|ed)|weight(s|ing)?|wt|gewicht\w*|icc|deff)\b"
    "|design effect|"
    + "|".join(_HINTS[role] for role in ("sensitivity", "specificity", "pool_size"))
)
_BRACKETS = re.compile(r"\(.*?\)|\[.*?\]")


def plain_name(name: str) -> str:
    """`name` in lower case, with only its letters, digits and % sign outside brackets."""
    return re.sub(r"[^\w%]|_", "", _BRACKETS.sub("", unicodedata.normalize("NFKD", name))).lower()


def plain_words(name: str) -> str:
    """The "pcr tested" of "PCR_TESTED" and of "pcrTested (n)"."""
    bare = _BRACKETS.sub("", unicodedata.normalize("NFKD", name))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\s_./:-]", " ", bare)
    return " ".join(filter(None, map(plain_name, spaced.split())))


def header_score(row: Sequence[str], options: TableOptions) -> int:
    """How many of the two required columns `row` names."""
    names = [name for name in row if 0 < len(name) < 200]

    def found(role: str) -> list[str]:
        if chosen := getattr(options, role):
            return _named(names, chosen)
        return _known(names, role) or _hinted(names, role)

    return sum(bool(found(role)) for role in REQUIRED)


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
        usable = [name for name in free if not _is_share(role, name, columns[name])]
        known = _known(usable, role)
        found = known or [name for name in _hinted(usable, role) if _has_numbers(columns[name])]
        found = [name for name in found if any(columns[name])] or found
        # A table must have its counts, so a hint settles those. Any other role may be absent.
        if len(found) == 1 and (known or role in REQUIRED):
            roles[role] = found[0]
        elif found:
            listed = " and ".join(map(quoted, found))
            could = f"Columns {listed} could each" if found[1:] else f"Column {listed} could"
            choices = found if role in REQUIRED else [*found, NO_COLUMN]
            raise Ambiguous(role, f"{could} be {meaning}.", choices)
        elif role in REQUIRED:
            raise Ambiguous(role, f"No column is named like {meaning}.", free)
    _question_lone_abbreviation(columns, roles, stated)
    _question_unit(list(columns), roles, stated)
    return roles


def passed_over(unused: Columns, options: TableOptions) -> list[str]:
    """Those columns that look as if they bear on the result, unless the user has declined them."""
    declined = [role for role in MEANINGS if getattr(options, role) == NO_COLUMN]
    return [
        name
        for name, cells in unused.items()
        if _MATTERS.search(plain_words(name))
        and _has_numbers(cells)
        and not any(_known([name], role) or _hinted([name], role) for role in declined)
    ]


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
    sign = "%" if role in ("sensitivity", "specificity") else ""
    return [name for name in names if re.fullmatch(_NAMES[role], plain_name(name).strip(sign))]


def _hinted(names: Sequence[str], role: str) -> list[str]:
    return [name for name in names if role in _HINTS and re.search(_HINTS[role], plain_words(name))]


def _has_numbers(cells: Sequence[str]) -> bool:
    return any(looks_numeric(cell.split("/")[0].strip()) for cell in cells)


def _is_share(role: str, name: str, cells: Sequence[str]) -> bool:
    """A column "Positive (%)" holds counts only if its cells read like "26 (13.0%)"."""
    marked = re.search(
        r"%|per ?(cent|1)|rate|ratio\b|proportion|share|fraction|anteil|prev", name, re.IGNORECASE
    )
    return role in REQUIRED and bool(marked) and not any("(" in cell for cell in cells)


def _question_unit(names: list[str], roles: Mapping[str, str], stated: Mapping[str, str]) -> None:
    """Positive pools are out of pools, which "Mosquitoes tested" need not count."""
    tested, positive = roles["tested"], roles["positive"]
    guessed = "tested" not in stated and not _known([tested], "tested")
    if guessed and "pool" in positive.lower() and "pool" not in tested.lower():
        message = f"Column {quoted(positive)} counts pools, and {quoted(tested)} may not."
        raise Ambiguous("tested", message, [name for name in names if name != positive])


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
    short = re.sub(r"\W", "", _BRACKETS.sub("", name))
    if len(short) != 2:
        return
    if 2 * likely < len(cells):
        message = f"Column {quoted(name)} is named like {MEANINGS[role]}, but its values are not."
    elif cells and short in ("SE", "se"):  # An error of 0.7 points passes for a sensitivity.
        message = f"Column {quoted(name)} could be {MEANINGS[role]} or a standard error."
    else:
        return
    raise Ambiguous(role, message, [name, NO_COLUMN])
