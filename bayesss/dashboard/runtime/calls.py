"""What each of a tab's calls holds, and its answer."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

from bayesss.dashboard.document.actions import Action, Done, perform
from bayesss.dashboard.document.address import write_query
from bayesss.dashboard.document.document import Document, read_document, write_document
from bayesss.dashboard.render import frame
from bayesss.dashboard.render.downloads import USING_TABLE, make_file
from bayesss.dashboard.render.views import draw_later, draw_view
from bayesss.dashboard.runtime.tables import Waiting, analysed, loaded
from bayesss.dashboard.runtime.workers import WORKERS
from bayesss.inputs.ranges import InputError, check_choice
from bayesss.present.screens import SCREENS, Work

MOST_ACTIONS = 8


@dataclass(frozen=True)
class Call:
    """`owner` tells one tab's jobs from another's. `work` and `table` are the tab's two texts."""

    screen: str
    owner: str = ""
    work: str = ""
    has_table: bool = False
    table: str = ""
    name: str = ""
    actions: list[Action] = field(default_factory=list)

    @classmethod
    def read(cls, body: bytes) -> "Call":
        try:
            call = cls(**json.loads(body))
            texts = [call.screen, call.owner, call.work, call.table, call.name]
            texts += [text for action in call.actions for text in action.values()]
            sound = len(call.actions) <= MOST_ACTIONS and all(isinstance(t, str) for t in texts)
        except (ValueError, TypeError, AttributeError, RecursionError):
            sound = False
        if not sound:
            raise InputError("call", "The server does not understand this page. Reload it.")
        check_choice("screen", call.screen, SCREENS)
        return call


def edit(call: Call, waiting: Waiting) -> dict[str, Any]:
    """The answer's "step" says whether there is something to undo."""
    try:
        done = Done(read_document(call.work))
    except InputError as error:
        done = Done(Document(), f"{error} The neutral start is shown.", "error")
    before, screen, damaged_link = done.document, SCREENS[call.screen], False
    for action in call.actions:
        done = perform(done.document, action)
        damaged_link = action["do"] == "link" and done.kind == "error"
    work = done.document.work
    if screen.first_topic:  # Or a change of the plan would change the topic under the hand.
        work = screen.at_topic(work, screen.topic(work))
        done = done._replace(document=replace(done.document, work=work))
    changed = _without_topics(work) != _without_topics(before.work)
    return {
        "work": write_document(done.document),
        "step": changed or done.document.refused != before.refused,
        "query": "" if damaged_link else write_query(work),
        "topic": screen.topic(work),
        "screen": done.screen,
        "bar": frame.bar(done, screen),
        "sidebar": frame.sidebar(done.document),
    }


def view(call: Call, waiting: Waiting) -> object:
    arguments = read_document(call.work), call.screen, call.has_table
    return WORKERS.run(call.owner, draw_view, *arguments, waiting=waiting)


def later(call: Call, waiting: Waiting) -> object:
    arguments = read_document(call.work), call.screen
    return WORKERS.run(call.owner, draw_later, *arguments, lane="later", waiting=waiting)


def download(call: Call, waiting: Waiting) -> object:
    document, results = read_document(call.work), None
    owner = uuid4().hex  # No download takes another's place.
    if call.table and call.name in USING_TABLE:
        table = loaded(call.table, owner, waiting)
        results = table.table, analysed(table, document.work, owner, waiting)
    arguments = document, call.screen, call.name, results
    return WORKERS.run(owner, make_file, *arguments, lane="download", waiting=waiting)


def _without_topics(work: Work) -> Work:
    return work.entering(**{s.topic_input: None for s in SCREENS.values() if s.topic_input})


CALLS: dict[str, Callable[[Call, Waiting], object]] = {
    each.__name__: each for each in (edit, view, later, download)
}
