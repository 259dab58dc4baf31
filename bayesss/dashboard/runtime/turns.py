"""Sessions take turns, because threads that vie for the interpreter waste a quarter of its time."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# A run that takes longer goes on beside the others, so that it holds none of them up.
_LONGEST_TURN = 0.4


class Turns:
    def __init__(self, longest: float) -> None:
        self._longest, self._changed = longest, threading.Condition()
        self._holder, self._ends = 0, 0.0

    @contextmanager
    def taken(self) -> Iterator[None]:
        self._take()
        try:
            yield
        finally:
            self._give_up()

    def sit_out(self, seconds: float) -> None:
        """Leave the turn to others for that long, and queue again."""
        self._give_up()
        time.sleep(seconds)
        self._take()

    def _take(self) -> None:
        with self._changed:
            while (left := self._ends - time.monotonic()) > 0:
                self._changed.wait(left)
            self._holder, self._ends = threading.get_ident(), time.monotonic() + self._longest

    def _give_up(self) -> None:
        with self._changed:
            if self._holder == threading.get_ident():
                self._ends = 0
                self._changed.notify()


TURNS = Turns(_LONGEST_TURN)
