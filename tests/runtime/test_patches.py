"""Each patch is still needed, and still takes hold. A failure means that upstream has changed."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from inspect import unwrap

import pytest
import uvicorn
from starlette.routing import Router
from streamlit import net_util
from streamlit.web.server import server_util
from streamlit.web.server.starlette import starlette_server
from uvicorn.protocols.http.auto import AutoHTTPProtocol
from uvicorn.server import ServerState

from bayesss.dashboard.runtime.patches import keep_server_offline, send_replies_at_once


@pytest.fixture
def unpatched(monkeypatch):
    """Lookups that only note that they were made."""
    made = []
    for lookup in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, lookup, lambda name=lookup: made.append(name))
    return made


def test_an_unknown_origin_causes_no_lookup_of_the_servers_address(unpatched):
    assert not server_util.is_url_from_allowed_origins("https://elsewhere.example.org")
    assert sorted(unpatched) == ["get_external_ip", "get_internal_ip"]
    unpatched.clear()
    keep_server_offline()
    assert not server_util.is_url_from_allowed_origins("https://elsewhere.example.org")
    assert unpatched == []


async def connections_send_at_once():
    listening, _ = starlette_server._bind_server_socket("127.0.0.1", "127.0.0.1", 0, 1)
    config, state = uvicorn.Config(Router(), log_config=None), ServerState()
    protocol = partial(AutoHTTPProtocol, config, state, {})
    async with await asyncio.get_running_loop().create_server(protocol, sock=listening):
        with socket.create_connection(listening.getsockname()):
            while not state.connections:
                await asyncio.sleep(0.01)
            (connection,) = state.connections
            accepted = connection.transport.get_extra_info("socket")
            return bool(accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))


def test_no_reply_waits_for_an_acknowledgement(monkeypatch):
    monkeypatch.setattr(
        AutoHTTPProtocol, "connection_made", unwrap(AutoHTTPProtocol.connection_made)
    )
    # In a thread, since Playwright may hold this one's event loop.
    with ThreadPoolExecutor() as thread:
        assert not thread.submit(asyncio.run, connections_send_at_once()).result()
        send_replies_at_once()
        assert thread.submit(asyncio.run, connections_send_at_once()).result()
