"""What Streamlit and Starlette have no setting for."""

from starlette.formparsers import MultiPartParser
from streamlit import net_util

from bayesss.files.table.grid import MAX_BYTES


def keep_server_offline_and_diskless() -> None:
    # On a request from an unknown origin, Streamlit asks a public service for its own address.
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)
    # Starlette would pass an upload over 1 MB through a temporary file. The disk may be read-only.
    MultiPartParser.spool_max_size = MAX_BYTES
