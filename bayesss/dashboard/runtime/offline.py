"""Keep the server from asking outside hosts for anything."""

from streamlit import net_util


def disable_address_lookups() -> None:
    """Streamlit looks up this machine's addresses when a request comes from an unknown origin.

    It does so through a public service, and has no setting against it.
    """
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)
