"""What Streamlit has no setting for."""

import asyncio
import socket
from functools import wraps

from streamlit import net_util
from uvicorn.protocols.http.auto import AutoHTTPProtocol


def keep_server_offline() -> None:
    # On a request from an unknown origin, Streamlit asks a public service for its own address.
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)


def send_replies_at_once() -> None:
    """Streamlit's socket keeps Nagle's algorithm, so a short body waits 40 ms behind its header."""
    connect = AutoHTTPProtocol.connection_made

    @wraps(connect)
    def connect_without_delay(protocol: asyncio.Protocol, transport: asyncio.BaseTransport) -> None:
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connect(protocol, transport)

    AutoHTTPProtocol.connection_made = connect_without_delay  # type: ignore[method-assign,assignment]
