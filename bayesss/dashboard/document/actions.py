"""Everything that a user can do to a document. Each action is a mapping of texts."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import parse_qsl

from bayesss.dashboard.document.address import follow_link, write_query
from bayesss.dashboard.document.document import Document, fingerprint
from bayesss.dashboard.document.entries import enter
from bayesss.files.plan_file import read_plan_file
from bayesss.files.table.options import quoted
from bayesss.inputs.ranges import InputError, check_choice
from bayesss.planning.examples import EXAMPLES
from bayesss.planning.plan import Plan
from bayesss.planning.scenarios import free_name, pin
from bayesss.present.common.numbers import count
from bayesss.present.common.view import Offer
from bayesss.present.screens import SCREENS, Work

Action = Mapping[str, str]

STARTS = {"Neutral start": Plan(), **{example.name: example.plan for example in EXAMPLES}}


class Done(NamedTuple):
    """The new `document`, a `notice` of its `kind` for the user, and the `screen` to go to."""

    document: Document
    notice: str = ""
    kind: str = "note"
    screen: str = ""


def perform(document: Document, action: Action) -> Done:
    """An action that is refused changes nothing, and says why."""
    check_choice("do", action.get("do"), _ACTIONS)
    do, failure = _ACTIONS[action["do"]]
    try:
        return do(document, {"path": "", "name": "", "text": "", "of": "", "screen": "", **action})
    except InputError as error:
        return Done(document, f"{failure} {error}", "error")


def accepting(offer: Offer, work: Work) -> Action:
    """The action of an offer's button."""
    query = write_query(offer.applied(work))
    return {"do": "accept", "text": query, "of": fingerprint(work), "screen": offer.screen}


def _with_work(document: Document, work: Work) -> Document:
    """What was typed towards another plan goes with it."""
    if work == document.work:
        return document
    return replace(document, work=work, refused={}, converted=())


def _enter(document: Document, action: Action) -> Done:
    return Done(enter(document, action["path"], action["text"]))


def _link(document: Document, action: Action) -> Done:
    query = dict(parse_qsl(action["text"], keep_blank_values=True))
    return Done(_with_work(document, follow_link(document.work, query)))


def _accept(document: Document, action: Action) -> Done:
    if action["of"] != fingerprint(document.work):
        raise InputError("offer", "It was made for the plan before your last change.")
    screen = action["screen"] if action["screen"] in SCREENS else ""
    return _link(document, action)._replace(screen=screen)


def _start(document: Document, action: Action) -> Done:
    check_choice("example", action["text"], STARTS)
    return Done(Document(replace(document.work, plan=STARTS[action["text"]])))


def _open(document: Document, action: Action) -> Done:
    try:
        content = base64.b64decode(action["text"])
    except ValueError:
        raise InputError("file", "It did not arrive whole.") from None
    plan, scenarios = read_plan_file(content)
    work = replace(document.work, plan=plan, pinned=tuple(scenarios.items()))
    pins = count(len(scenarios), "pinned scenario")
    return Done(Document(work), f"Opened {quoted(action['name'])}, with {pins}.")


def _pin(document: Document, action: Action) -> Done:
    work = document.work
    pinned = pin(work.scenarios, action["text"].strip() or free_name(work.scenarios), work.plan)
    return Done(replace(document, work=replace(work, pinned=tuple(pinned.items()))))


def _unpin(document: Document, action: Action) -> Done:
    rest = tuple(each for each in document.work.pinned if each[0] != action["text"])
    return Done(replace(document, work=replace(document.work, pinned=rest)))


def _load(document: Document, action: Action) -> Done:
    work = document.work
    check_choice("scenario", action["text"], work.scenarios)
    return Done(Document(replace(work, plan=work.scenarios[action["text"]])))


# Each with the words that a refusal starts with.
_ACTIONS: dict[str, tuple[Callable[[Document, Action], Done], str]] = {
    "enter": (_enter, "That could not be entered."),
    "link": (_link, "This link could not be opened, so the plan shown is not the link's."),
    "accept": (_accept, "That offer was not applied."),
    "start": (_start, "That example could not be opened."),
    "open": (_open, "The file was not opened, and your plan is unchanged."),
    "pin": (_pin, "Not pinned."),
    "unpin": (_unpin, "Not unpinned."),
    "load": (_load, "Not loaded."),
}
