"""Output that arrives whole, or else raises an `OSError`."""

import os
import secrets
import select
import stat
import sys
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """Write a file, so that any failure leaves either the old one or the whole new one.

    A link is followed, and the file keeps its permissions. A pipe or device is written in place.
    """
    try:
        old = path.stat() if path.exists() else None
        if old and _is_standard_output(old):
            print_whole(data)
        elif old and not stat.S_ISREG(old.st_mode):
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data, old)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def print_whole(data: bytes) -> None:
    """Write to standard output, and raise unless all of it was taken."""
    if sys.stdout is None:
        raise OSError("standard output is closed")
    sys.stdout.flush()
    # Past the buffer, where a refused rest would stay and fail again as Python exits.
    stream = getattr(sys.stdout.buffer, "raw", sys.stdout.buffer)
    rest = memoryview(data)
    while rest:
        taken = stream.write(rest)
        if taken is None:  # A non-blocking pipe is full.
            select.select([], [stream], [])
        rest = rest[taken or 0 :]


def _is_standard_output(file: os.stat_result) -> bool:
    """/dev/stdout can lead to a file that the shell holds open, and perhaps appends to."""
    try:
        return os.path.samestat(file, os.fstat(sys.stdout.fileno()))
    except (AttributeError, OSError):
        return False


def _replace(path: Path, data: bytes, old: os.stat_result | None) -> None:
    if old:
        path.open("ab").close()  # Renaming alone would override a write protection.
    draft = path.with_name(f".bayesss-{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            if old:
                _inherit(draft, old)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _inherit(draft: Path, old: os.stat_result) -> None:
    if sys.platform != "win32":
        for owner in (old.st_uid, -1):  # Only root may give a file away; members keep its group.
            try:
                os.chown(draft, owner, old.st_gid)
                break
            except OSError:
                continue
    draft.chmod(stat.S_IMODE(old.st_mode))
