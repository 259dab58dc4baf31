"""Many people on one server: response times, errors, privacy and memory, on loopback.

Each user makes the calls that a browser tab makes. Twenty browsers would take the cores from the
server, so the times leave out drawing.
"""

import json
import random
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from http.client import HTTPConnection
from typing import Any

import numpy as np

from bayesss import Beta, Design, Pert, Target
from bayesss.dashboard.document.document import Document, read_document, write_document
from bayesss.dashboard.document.table import Source, pack
from bayesss.dashboard.runtime.routes import PREFIX
from bayesss.files.table.grid import MAX_ROWS
from bayesss.inputs.beliefs import Counts
from bayesss.planning.examples import PAPER
from bayesss.planning.plan import Plan
from bayesss.present.screens import Work
from benchmarks.harness import duration, show, verdict
from tests.server import free_port, running, serve_command

USERS = 20
PAUSE = (2.0, 5.0)
SECONDS = 30
CHANGES = 5_000
PATIENCE = 120

UNCERTAIN_TEST = {"sensitivity": Pert(0.85, 0.92, 0.97), "specificity": Beta(400, 3)}
SLOW_PLAN = Plan(
    prior=Beta(0.2, 20),
    sensitivity=Counts(45, 50),
    specificity=Counts(99, 100),
    design=Design(pool_size=200),
    target=Target("assurance"),
)
# Each slider's path, and the range of what is typed into it.
SLIDERS = {"target.length": (8, 14), "loss.ratio": (0.5, 5), "prior.a": (1, 4)}


class User:
    """One tab. Its prior's b is its own, so an answer to another's plan is noticed."""

    def __init__(self, port: int, number: int, plan: Plan | None = None) -> None:
        self.port, self.number, self.chance = port, number, random.Random(number)
        test = UNCERTAIN_TEST if number % 4 == 0 else {}
        self.plan = plan or Plan(prior=Beta(2, 10 + number / 8), loss=PAPER.loss, **test)
        self.stored, self.errors = write_document(Document(Work(self.plan))), 0

    def send(self, call: str, **more: object) -> HTTPConnection:
        """Start a call. Closing the connection gives it up."""
        body = {"owner": str(self.number), "screen": "plan", "work": self.stored} | more
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        headers = {"Content-Type": "application/json"}
        connection.request("POST", f"/{PREFIX}/{call}", json.dumps(body), headers)
        return connection

    def ask(self, call: str, **more: object) -> Any:
        with closing(self.send(call, **more)) as connection:
            return json.load(connection.getresponse())

    def change(self) -> float:
        """Move a slider to a value that no cache has seen. The seconds until the view is there."""
        path = self.chance.choice(list(SLIDERS))
        text = f"{self.chance.uniform(*SLIDERS[path]):.4f}"
        started = time.perf_counter()
        edited = self.ask("edit", actions=[{"do": "enter", "path": path, "text": text}])
        self.stored = edited["work"]
        view = self.ask("view")
        taken = time.perf_counter() - started
        if view.get("later"):
            self.ask("later")
        own = read_document(self.stored).work.plan.prior.b == self.plan.prior.b
        self.errors += not (own and edited["step"]) or "problem error" in view["html"]
        return taken

    def work(self, seconds: float) -> list[float]:
        end, times = time.monotonic() + seconds, []
        time.sleep(self.chance.uniform(0, PAUSE[1]))
        while time.monotonic() < end:
            times.append(self.change())
            time.sleep(self.chance.uniform(*PAUSE))
        return times


@contextmanager
def largest_table(port: int) -> Iterator[None]:
    """The heaviest request allowed: every row has its own counts, under an uncertain test."""
    user = User(port, 4 * USERS)
    sizes = [user.chance.randrange(50, 5_000) for _ in range(MAX_ROWS)]
    rows = [f"{row},{n},{user.chance.randrange(n // 3)}" for row, n in enumerate(sizes)]
    table = pack(Source("herds", "\n".join(["herd,tested,positive", *rows])))
    with closing(user.send("download", name="results.csv", table=table)):
        yield


@contextmanager
def slow_steps(port: int) -> Iterator[None]:
    """Six steps in a row on a slow plan, each overtaking the one before."""
    calls = []
    for step in range(6):
        plan = replace(SLOW_PLAN, prior=Beta(0.2, 20 + step))
        calls.append(User(port, 5 * USERS, plan).send("view"))
        time.sleep(0.1)
    yield
    for call in calls:
        call.close()


def beside_a_heavy_user(port: int, pid: int) -> None:
    user, rows = User(port, 1), []
    idle = float(np.median([user.change() for _ in range(40)][20:]))
    heavy = {"Six steps on a slow plan": slow_steps, f"A table of {MAX_ROWS:,} rows": largest_table}
    for name, load in heavy.items():
        with load(port):
            times = [user.change() for _ in range(20)]
        rows.append(
            {
                "Beside": name,
                "Idle": duration(idle),
                "Median": duration(float(np.median(times))),
                "Worst": duration(max(times)),
                "Median against idle": verdict(float(np.median(times)) / idle, most=3),
            }
        )
    show("One user's step beside another's heavy work", rows)


def response_times(port: int, pid: int) -> None:
    users = [User(port, number) for number in range(USERS)]

    def together() -> list[float]:
        with ThreadPoolExecutor(USERS) as pool:
            return [
                taken for times in pool.map(lambda u: u.work(SECONDS), users) for taken in times
            ]

    def row(name: str, times: list[float], most: float | None = None) -> dict[str, object]:
        slowest = np.percentile(times, 95)
        ratio = float(slowest / np.percentile(alone, 95))
        return {
            "Load": name,
            "Changes": len(times),
            "Median": duration(float(np.median(times))),
            "95th percentile": duration(float(slowest)),
            "Worst": duration(max(times)),
            "Against one user": verdict(ratio, most=most) if most else f"{ratio:.3g}×",
            "Errors": sum(user.errors for user in users),
            "Memory": f"{megabytes(pid):.0f} MB",
        }

    alone = [user.change() for _ in range(6) for user in users][USERS:]
    rows = [row("One user at a time", alone), row(f"{USERS} users", together(), most=3)]
    with largest_table(port):
        rows.append(row(f"{USERS} users beside a table of {MAX_ROWS:,} rows", together()))
    show(
        "Simultaneous users",
        rows,
        f"Each changes a slider on the Plan page every {PAUSE[0]:g} to {PAUSE[1]:g} s; one in four "
        "has an uncertain test. Errors include an answer to a stale plan or to another's.",
    )


def memory(port: int, pid: int) -> None:
    users, rows = [User(port, USERS + number) for number in range(USERS)], []
    for change in range(1, CHANGES + 1):
        users[change % USERS].change()
        if change % (CHANGES // 5) == 0:
            errors = sum(user.errors for user in users)
            used = f"{megabytes(pid):.0f} MB"
            rows.append({"Changes": f"{change:,}", "Memory": used, "Errors": errors})
    show("Memory over many changes", rows, "Resident size of the server and its workers.")


def megabytes(pid: int) -> float:
    sizes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid), "--ppid", str(pid)])
    return sum(map(int, sizes.split())) / 1024


def run(measures=(beside_a_heavy_user, response_times, memory)) -> None:
    for measure in measures:
        port = free_port()
        with running(serve_command(port), port) as server:
            measure(port, server.pid)
