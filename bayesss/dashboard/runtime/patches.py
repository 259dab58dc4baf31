"""What Streamlit has no setting for."""

from streamlit import net_util


def keep_server_offline() -> None:
    # On a request from an unknown origin, Streamlit asks a public service for its own address.
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)
