"""A number as people write it, with either decimal mark: 7,447, 7.447, 7 447, 0,95."""

import re

_GRAMMAR = {
    name: re.compile(
        r"(?P<whole>[+-]?(\d*|[1-9]\d{0,2}"
        rf"(?P<mark>[{thousands} '’])(\d{{2,3}}(?P=mark))*\d{{3}}))"
        rf"([{decimal}](?P<part>\d+))?(?P<power>[eE][+-]?\d{{1,3}})?"
    )
    for name, decimal, thousands in (("point", ".", ","), ("comma", ",", "."))
}


def readings(text: str) -> dict[str, float]:
    """The value of `text` under each decimal mark that makes it a number."""
    text = " ".join(text.split())
    found = {}
    for name, grammar in _GRAMMAR.items():
        match = grammar.fullmatch(text) if len(text) <= 40 else None
        if match and (match["part"] or match["whole"].strip("+-")):
            whole = match["whole"].replace(match["mark"] or " ", "")
            found[name] = float(f"{whole}.{match['part'] or 0}{match['power'] or ''}")
    return found
