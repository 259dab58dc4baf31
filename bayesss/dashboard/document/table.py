"""A table of results as it was brought, and as the text that a tab stores."""

import base64
import json
import zlib
from dataclasses import asdict, dataclass

from bayesss.files.table import Grid, TableOptions
from bayesss.files.table.grid import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from bayesss.inputs.ranges import InputError

# The largest file in base 64, if it does not compress at all.
MAX_PACKED = MAX_BYTES * 7 // 5
_MAX_UNPACKED = 3 * MAX_BYTES
_HEADER_ROWS = 100


@dataclass(frozen=True)
class Source:
    """A file, pasted text or edited cells, and the answers to any question about them."""

    name: str
    content: bytes | str | Grid
    options: TableOptions = TableOptions()


def pack(source: Source) -> str:
    """One line of JSON and then a file's bytes, compressed."""
    content = source.content
    head = {"name": source.name, "options": asdict(source.options)}
    if not isinstance(content, bytes):
        head |= {"text": content} if isinstance(content, str) else {"grid": vars(content)}
    body = content if isinstance(content, bytes) else b""
    return base64.b64encode(zlib.compress(json.dumps(head).encode() + b"\n" + body)).decode()


def unpack(packed: str) -> Source:
    try:
        inflater = zlib.decompressobj()
        whole = inflater.decompress(base64.b64decode(packed), _MAX_UNPACKED)
        if not inflater.eof:
            raise ValueError
        line, _, body = whole.partition(b"\n")
        head = json.loads(line)
        content = _grid(**head["grid"]) if "grid" in head else head.get("text", body)
        if not isinstance(content, bytes | str | Grid):
            raise TypeError
        return Source(str(head["name"]), content, TableOptions(**head["options"]))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error):
        raise InputError("table", "The table in this tab is damaged or too large.") from None


def _grid(
    rows: dict[str, list[str]],
    usual_point: bool,
    sheet: str | None,
    semicolons: bool = False,
    **_: object,
) -> Grid:
    """Edited cells, within the limits of a file."""
    widths = [len(row) for row in rows.values()]
    if len(rows) > MAX_ROWS + _HEADER_ROWS or max(widths) > MAX_COLUMNS or sum(widths) > MAX_CELLS:
        raise ValueError
    cells = {int(number): [str(cell) for cell in row] for number, row in rows.items()}
    return Grid(cells, None, bool(usual_point), sheet and str(sheet), bool(semicolons))
