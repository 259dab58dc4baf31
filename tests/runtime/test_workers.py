"""Jobs run beside each other, and stop when no one waits for them."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bayesss import CalculationError, InputError, Loss
from bayesss.dashboard.runtime.workers import Superseded, Workers
from tests.runtime import jobs

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def workers():
    return Workers(2, ("tests.runtime.jobs",))


def started(threads, workers, owner, lane="view"):
    """An endless job, once it runs."""
    running = threading.Event()

    def waiting(share):
        return share and running.set()

    future = threads.submit(workers.run, owner, jobs.endless, lane=lane, waiting=waiting)
    assert running.wait(60)
    return future


def test_an_owner_keeps_to_one_other_process(workers):
    workers.start()
    first, other, again = (workers.run(owner, os.getpid) for owner in "aba")
    assert first == again and len({first, other, os.getpid()}) == 3


def test_a_refusal_arrives_whole(workers):
    with pytest.raises(InputError, match="ratio") as refusal:
        workers.run("a", Loss, "linear", 0)
    assert refusal.value.field == "ratio"


def test_a_slow_job_holds_no_one_up_and_gives_way_to_its_successor(workers):
    with ThreadPoolExecutor() as threads:
        for _ in range(3):  # More than there are processes, so each must really have stopped.
            slow = started(threads, workers, "a")
            assert workers.run("b", abs, -2) == 2
            assert workers.run("a", abs, -3) == 3
            with pytest.raises(Superseded):
                slow.result(60)


def test_a_job_stops_when_its_caller_leaves(workers):
    def leave(share):
        if share:
            raise TimeoutError

    for owner in "abc":
        with pytest.raises(TimeoutError):
            workers.run(owner, jobs.endless, waiting=leave)
    assert workers.run("d", abs, -1) == 1


def test_tables_leave_a_process_for_the_sliders(workers):
    with ThreadPoolExecutor() as threads:
        started(threads, workers, "a", lane="table")
        queued = threads.submit(workers.run, "b", abs, -5, lane="table")
        assert workers.run("c", abs, -1) == 1
        assert not queued.done()
        workers.run("a", abs, 0, lane="table")
        assert queued.result(60) == 5


def test_a_process_that_dies_is_replaced(workers):
    for _ in range(3):
        with pytest.raises(CalculationError):
            workers.run("a", jobs.crash)
    assert workers.run("a", abs, -1) == 1
