"""The work and what was typed towards it, as one value and as the text that a tab stores."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from bayesss.files.plan_file import PlanFile, read_plan_file, write_plan_file
from bayesss.inputs.fields import declared
from bayesss.inputs.ranges import InputError
from bayesss.present.screens import PageInputs, Work

MAX_CHARACTERS = 100_000


class Refusal(NamedTuple):
    """A `text` that is not applied, and why. One that is `off_scale` no other entry can mend."""

    text: str
    message: str
    off_scale: bool


@dataclass(frozen=True)
class Document:
    """All of a tab's work but its table.

    Parameters
    ----------
    work : Work
        What the screens are drawn from.
    refused : mapping
        The entries that could not be applied, by path.
    put_aside : mapping
        The entries of a form that was left or a field that was switched off, to come back with it.
    converted : tuple
        The parts whose value is a mere conversion from another form, and not worth putting aside.
    """

    work: Work = field(default_factory=Work)
    refused: Mapping[str, Refusal] = field(default_factory=dict)
    put_aside: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    converted: tuple[str, ...] = ()


def write_document(document: Document) -> str:
    content = _saved(document.work) | {
        "refused": document.refused,
        "put_aside": document.put_aside,
        "converted": document.converted,
    }
    return json.dumps(content, separators=(",", ":"))


def read_document(text: str) -> Document:
    """A tab's text, checked as a plan file is. An empty one is the neutral start."""
    if len(text) > MAX_CHARACTERS:
        raise InputError("work", "The work in this tab is too large to be a plan.")
    if not text:
        return Document()
    try:
        content = json.loads(text)
        plan, pinned = _plans(json.dumps(content["file"]))
        inputs = {k: v for k, v in content["inputs"].items() if k in declared(PageInputs)}
        return Document(
            Work(plan, tuple(pinned.items()), PageInputs(**inputs)),
            {
                path: Refusal(str(typed), str(message), bool(off_scale))
                for path, (typed, message, off_scale) in content["refused"].items()
            },
            {
                key: {path: str(typed) for path, typed in entries.items()}
                for key, entries in content["put_aside"].items()
            },
            tuple(map(str, content["converted"])),
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = f" {error}" if isinstance(error, InputError) else ""
        raise InputError("work", f"The work in this tab cannot be read.{cause}") from None


def fingerprint(work: Work) -> str:
    return sha256(json.dumps(_saved(work)).encode()).hexdigest()[:16]


def _saved(work: Work) -> dict[str, Any]:
    """The plans are in the plan file's format, so that a tab outlives an upgrade of the server."""
    file = json.loads(write_plan_file(work.plan, work.scenarios))
    return {"file": file, "inputs": asdict(work.inputs)}


@lru_cache(maxsize=64)
def _plans(file: str) -> PlanFile:
    return read_plan_file(file.encode())
