"""A process that computes one job at a time for `workers`, over its standard input and output.

A job is a pickled (function, arguments), and `None` stops the one that is running.
"""

import _thread
import importlib
import os
import pickle
import signal
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import Any, BinaryIO, NamedTuple


class Reply(NamedTuple):
    """`kind` is "progress", or for the last reply to a job "result", "error" or "stopped"."""

    kind: str
    value: Any = None


class _Stopped(BaseException):
    """Not an `Exception`, so that the job cannot take it for a failure of its own."""


class _Process:
    def __init__(self, source: BinaryIO, sink: BinaryIO) -> None:
        self._source, self._sink = source, sink
        self._jobs: SimpleQueue[tuple[bytes, threading.Event]] = SimpleQueue()
        self._stop: threading.Event | None = None  # That of the job being computed, if any.

    def serve(self) -> None:
        # Ctrl-C in the server's terminal reaches this process too, and is the server's to handle.
        signal.signal(signal.SIGINT, lambda *_: self._stop_if_asked())
        threading.Thread(target=self._listen, daemon=True).start()
        while True:
            job, stop = self._jobs.get()
            try:
                message = self._compute(job, stop)
            except _Stopped:
                message = pickle.dumps(Reply("stopped"))
            self._send(message)

    def report(self, share: float) -> None:
        stop, self._stop = self._stop, None  # A message must not be cut in two.
        self._send(pickle.dumps(Reply("progress", share)))
        self._stop = stop
        self._stop_if_asked()

    def _compute(self, job: bytes, stop: threading.Event) -> bytes:
        try:
            function, arguments = pickle.loads(job)
            self._stop = stop
            self._stop_if_asked()
            return pickle.dumps(Reply("result", function(*arguments)))
        except Exception as error:
            self._stop = None
            error.add_note(traceback.format_exc())
            return pickle.dumps(Reply("error", error))
        finally:
            self._stop = None

    def _stop_if_asked(self) -> None:
        if self._stop and self._stop.is_set():
            self._stop = None
            raise _Stopped

    def _listen(self) -> None:
        stop = threading.Event()
        try:
            while True:
                if job := pickle.load(self._source):
                    self._jobs.put((job, stop := threading.Event()))
                else:
                    stop.set()
                    _thread.interrupt_main()
        finally:
            os._exit(0)  # The server has gone.

    def _send(self, message: bytes) -> None:
        pickle.dump(message, self._sink)
        self._sink.flush()


_process: _Process | None = None


def report(share: float) -> None:
    """Tell whoever waits for the running job which share of it is done."""
    if _process:
        _process.report(share)


def main() -> None:
    global _process
    _process = _Process(sys.stdin.buffer, sys.stdout.buffer)
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Now, since a job that is stopped in the middle of an import would leave it broken.
    for module in sys.argv[1:]:
        importlib.import_module(module)
    _process.serve()
