"""Sessions take turns, and a slow one holds nobody up for long."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from bayesss.dashboard.runtime.turns import Turns


def test_one_run_at_a_time():
    turns, inside = Turns(longest=60), []

    def run(number):
        with turns.taken():
            turns.sit_out(0.001)
            inside.append(number)
            time.sleep(0.002)
            seen = list(inside)
            inside.remove(number)
        return seen

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(run, range(24))) == [[number] for number in range(24)]


def test_a_run_that_outlasts_its_turn_lets_the_next_begin():
    turns, began = Turns(longest=0.01), threading.Event()
    with turns.taken():
        threading.Thread(target=turns.taken()(began.set), daemon=True).start()
        assert began.wait(60)


def test_a_failed_run_gives_up_its_turn():
    turns, began = Turns(longest=600), threading.Event()
    with pytest.raises(ZeroDivisionError), turns.taken():
        _ = 1 / 0
    threading.Thread(target=turns.taken()(began.set), daemon=True).start()
    assert began.wait(60)
