"""The processes that compute for all users, so that every core works and no one waits in line.

`multiprocessing` is no use here: it cannot stop a job, and it needs a writable disk.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from bayesss.dashboard.runtime.worker import Reply, report
from bayesss.inputs.ranges import CalculationError

__all__ = ["WORKERS", "Superseded", "Workers", "report"]

T = TypeVar("T")

_POLL_SECONDS = 0.05
# Each process takes about 110 MB, and the shipped container has 2 GB.
_MOST_PROCESSES = 10
_PRELOADED = (
    "bayesss.dashboard.render.downloads",
    "bayesss.dashboard.render.views",
    "pandas",
    "plotly.utils",
    "scipy.optimize",
)


class Superseded(Exception):
    """A newer job of the same owner has taken this one's place."""


class _Worker:
    def __init__(self, preloaded: tuple[str, ...]) -> None:
        start = "from bayesss.dashboard.runtime.worker import main; main()"
        environment = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        self.process = subprocess.Popen(
            [sys.executable, "-c", start, *preloaded],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | environment,
        )
        self.last_job: tuple[Hashable, str] | None = None

    def send(self, message: bytes | None) -> None:
        assert self.process.stdin
        with suppress(OSError):  # If it has died, `receive` says so.
            pickle.dump(message, self.process.stdin)
            self.process.stdin.flush()

    def receive(self) -> Reply:
        assert self.process.stdout
        try:
            return pickle.loads(pickle.load(self.process.stdout))
        except (EOFError, pickle.UnpicklingError):
            self.process.kill()
            self.process.wait()
            return Reply("error", CalculationError("the server ran out of memory or was stopped"))


@dataclass(eq=False)
class _Job:
    key: tuple[Hashable, str]
    message: bytes
    replies: SimpleQueue[Reply] = field(default_factory=SimpleQueue)
    worker: _Worker | None = None


class Workers:
    """Jobs of the lane "view" are those that a hand waits for. They go first, and the other lanes
    together leave them some processes. There are more processes than cores, so that the system
    shares the cores out and a quick job need not wait for the end of a slow one."""

    def __init__(self, size: int, preloaded: tuple[str, ...] = ()) -> None:
        self._size, self._preloaded, self._lock = size, preloaded, threading.Lock()
        self._idle: list[_Worker] = []
        self._queued: list[_Job] = []
        self._running: list[_Job] = []

    def start(self) -> None:
        with self._lock:
            missing = self._size - len(self._idle) - len(self._running)
            self._idle += [_Worker(self._preloaded) for _ in range(missing)]

    def run(
        self,
        owner: Hashable,
        function: Callable[..., T],
        *arguments: Any,
        lane: str = "view",
        waiting: Callable[[float], object] | None = None,
    ) -> T:
        """`function(*arguments)`, in place of any older job of this owner and lane.

        `waiting` is called now and then with the share done. Whatever it raises stops the job.
        """
        job, share = _Job((owner, lane), pickle.dumps((function, arguments))), 0.0
        with self._lock:
            for older in [each for each in self._queued + self._running if each.key == job.key]:
                self._stop(older)
            self._queued.append(job)
            self._dispatch()
        try:
            while True:
                try:
                    reply = job.replies.get(timeout=_POLL_SECONDS)
                except Empty:
                    reply = Reply("progress", share)
                if reply.kind == "result":
                    return reply.value
                if reply.kind != "progress":
                    raise reply.value or Superseded
                share = reply.value
                if waiting:
                    waiting(share)
        finally:
            with self._lock:
                self._stop(job)

    def _stop(self, job: _Job) -> None:
        job.replies.put(Reply("stopped"))
        if job in self._queued:
            self._queued.remove(job)
        elif job.worker:
            job.worker.send(None)

    def _dispatch(self) -> None:
        for job in sorted(self._queued, key=lambda job: job.key[1] != "view"):
            background = sum(each.key[1] != "view" for each in self._running)
            allowed = job.key[1] == "view" or background < self._size // 2
            if allowed and len(self._running) < self._size:
                self._queued.remove(job)
                self._running.append(job)
                job.worker = self._take_worker(job)
                job.worker.send(job.message)
                threading.Thread(target=self._relay, args=(job, job.worker), daemon=True).start()

    def _take_worker(self, job: _Job) -> _Worker:
        """The one that served the owner last, whose caches hold that plan, or the longest idle."""
        self._idle = [each for each in self._idle if each.process.poll() is None]
        known = [each for each in self._idle if each.last_job and each.last_job[0] == job.key[0]]
        if not self._idle:
            self._idle.append(_Worker(self._preloaded))
        worker = known[-1] if known else self._idle[0]
        self._idle.remove(worker)
        worker.last_job = job.key
        return worker

    def _relay(self, job: _Job, worker: _Worker) -> None:
        while (reply := worker.receive()).kind == "progress":
            job.replies.put(reply)
        with self._lock:
            job.worker = None
            self._running.remove(job)
            self._idle.append(worker)
            self._dispatch()
        job.replies.put(reply)


WORKERS = Workers(min((os.cpu_count() or 1) + 2, _MOST_PROCESSES), _PRELOADED)
