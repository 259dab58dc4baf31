"""Keep users' files off the server's disk, which may be read-only."""

from starlette.formparsers import MultiPartParser

from bayesss.files.table.grid import MAX_BYTES


def receive_uploads_in_memory() -> None:
    """Starlette would pass an upload over 1 MB through a temporary file."""
    MultiPartParser.spool_max_size = MAX_BYTES
