"""Each patch is still needed, and still takes hold. A failure means that upstream has changed."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette import formparsers
from starlette.requests import Request
from streamlit import net_util
from streamlit.web.server import server_util

from bayesss.dashboard.runtime.patches import keep_server_offline_and_diskless


@pytest.fixture
def unpatched(monkeypatch):
    """Lookups that only note that they were made, and Starlette's own limit."""
    made = []
    for lookup in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, lookup, lambda name=lookup: made.append(name))
    monkeypatch.setattr(formparsers.MultiPartParser, "spool_max_size", 2**20)
    return made


def test_an_unknown_origin_causes_no_lookup_of_the_servers_address(unpatched):
    assert not server_util.is_url_from_allowed_origins("https://elsewhere.example.org")
    assert sorted(unpatched) == ["get_external_ip", "get_internal_ip"]
    unpatched.clear()
    keep_server_offline_and_diskless()
    assert not server_util.is_url_from_allowed_origins("https://elsewhere.example.org")
    assert unpatched == []


def upload_stays_in_memory():
    head = b'--b\r\nContent-Disposition: form-data; name="f"; filename="t.csv"\r\n\r\n'

    async def receive():
        return {"type": "http.request", "body": head + b"x" * 2**21 + b"\r\n--b--\r\n"}

    async def parse():
        headers = [(b"content-type", b"multipart/form-data; boundary=b")]
        async with Request({"type": "http", "headers": headers}, receive).form() as form:
            return form["f"].file.name is None

    # In a thread, since Playwright may hold this one's event loop.
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, parse()).result()


def test_a_large_upload_never_touches_the_disk(unpatched):
    assert not upload_stays_in_memory()
    keep_server_offline_and_diskless()
    assert upload_stays_in_memory()
