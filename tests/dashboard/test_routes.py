"""The route's limits, and what the server keeps of a table."""

import asyncio
import base64
import gc
import json
import weakref
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.routing import Router

from bayesss import InputError
from bayesss.dashboard.document.table import Source, pack, unpack
from bayesss.dashboard.results.session_table import SessionTable
from bayesss.dashboard.runtime import calls
from bayesss.dashboard.runtime.routes import MAX_BODY, ROUTES
from bayesss.files.table import Grid, TableOptions
from bayesss.files.table.grid import MAX_BYTES, MAX_ROWS

CALL = json.dumps({"screen": "plan"}).encode()


def post(path, body=CALL, *, leave=False, **headers):
    """The status of the answer. With `leave` the tab goes away as soon as it has asked."""
    headers = {"host": "tools.test", "content_type": "application/json"} | headers
    named = [(name.replace("_", "-").encode(), text.encode()) for name, text in headers.items()]
    scope = {"type": "http", "method": "POST", "path": path, "headers": named}
    inbox, sent = asyncio.Queue(), []
    inbox.put_nowait({"type": "http.request", "body": body})
    if leave:
        inbox.put_nowait({"type": "http.disconnect"})

    async def send(message):
        sent.append(message)

    # In a thread, since Playwright may hold this one's event loop.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, Router(ROUTES)(scope, inbox.get, send)).result()
    return sent[0]["status"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"origin": "http://tools.test"}, 200),
        ({"origin": "http://tools.test:8080"}, 200),
        ({"sec_fetch_site": "same-origin", "origin": "https://behind.a.proxy.test"}, 200),
        ({"origin": "http://elsewhere.test"}, 403),
        ({"origin": "null"}, 403),
        ({"sec_fetch_site": "same-site", "origin": "http://tools.test:8080"}, 403),
        ({"content_type": "text/plain"}, 403),
    ],
)
def test_only_the_dashboards_own_pages_are_answered(headers, status):
    assert post("/under/a/path/_bayesss/edit", **headers) == status


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b'{"screen": "nowhere"}',
        b'{"screen": "plan", "work": 1}',
        b'{"screen": "plan", "actions": [{"do": "fly"}]}',
        b'{"screen": "plan", "actions": [{"do": "pin", "text": null}]}',
        json.dumps({"screen": "plan", "actions": [{"do": "pin"}] * 9}).encode(),
    ],
)
def test_a_malformed_call_is_refused(body):
    assert post("/_bayesss/edit", body) == 422


def test_a_body_past_the_limit_is_refused():
    assert post("/_bayesss/edit", CALL.ljust(MAX_BODY)) == 200
    assert post("/_bayesss/edit", CALL.ljust(MAX_BODY + 1)) == 413


def test_a_view_has_the_limits_of_the_page():
    work = calls.edit(calls.Call("plan"), print)["work"].replace('"ratio":1', '"ratio":1e9')
    assert post("/_bayesss/view", json.dumps({"screen": "plan", "work": work}).encode()) == 422


def test_a_job_stops_when_its_tab_has_gone(monkeypatch):
    def endless(call, waiting):
        for _ in range(10**9):
            waiting(0)

    monkeypatch.setitem(calls.CALLS, "view", endless)
    assert post("/_bayesss/view", leave=True) == 409


@pytest.mark.parametrize("content", [b"n,x\n\xff", "n\tx\nü", Grid({0: ["n"], 7: ["5"]})])
def test_a_table_comes_back_from_the_tab_as_it_was_brought(content):
    source = Source("a table", content, TableOptions(label=("herd",), decimal="comma"))
    assert unpack(pack(source)) == source


def test_a_table_from_the_tab_has_the_limits_of_a_file():
    swollen = zlib.compress(b'{"name": "", "options": {}}\n' + bytes(4 * MAX_BYTES))
    long = Source("", Grid({row: ["1"] for row in range(2 * MAX_ROWS)}))
    for packed in ("?", base64.b64encode(swollen).decode(), pack(long)):
        with pytest.raises(InputError, match="damaged or too large"):
            unpack(packed)


@pytest.mark.slow
def test_a_removed_table_leaves_the_servers_memory():
    session = SessionTable()
    session.load(Source("herds", b"herd,n,x\nA,200,26"))
    held = weakref.ref(session.loaded)
    session.follow({"table": "", "taken": session.proposal["serial"]})
    gc.collect()
    assert held() is None
    assert session.proposal is None
