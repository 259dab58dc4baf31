"""Many people on one server: response times, errors, privacy and memory, on loopback.

Each user is a websocket client that sends what the browser's sliders send. Twenty browsers would
take the cores from the server, so the times leave out drawing.
"""

import asyncio
import json
import os
import random
import subprocess
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from urllib.parse import parse_qsl, urlencode

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from bayesss import Beta, Pert
from bayesss.files.link import plan_from_query, plan_to_query
from bayesss.files.table.grid import MAX_ROWS
from bayesss.planning.examples import PAPER
from bayesss.planning.plan import Plan
from benchmarks.harness import duration, show, verdict
from tests.server import free_port, running, serve_command

USERS = 20
PAUSE = (2.0, 5.0)
SECONDS = 30
CHANGES = 5_000
PATIENCE = 120

UNCERTAIN_TEST = {"sensitivity": Pert(0.85, 0.92, 0.97), "specificity": Beta(400, 3)}
# Each slider's key, and the range of what is typed into it.
SLIDERS = {"plan.target.length": (8, 14), "plan.loss.ratio": (0.5, 5), "plan.prior.a": (1, 4)}


class User:
    """One session. Its prior's b is its own, so an answer to another's plan is noticed."""

    def __init__(self, socket: ClientConnection, number: int, page: str) -> None:
        self.socket, self.page, self.chance = socket, page, random.Random(number)
        test = UNCERTAIN_TEST if number % 4 == 0 else {}
        self.plan = Plan(prior=Beta(2, 10 + number / 8), loss=PAPER.loss, **test)
        self.widgets: dict[str, str] = {}
        self.shown: Plan | None = None
        self.errors = 0

    async def request(self, *changed: WidgetState) -> float:
        """The seconds until the server has sent the whole page."""
        message = BackMsg()
        message.rerun_script.page_name = self.page
        message.rerun_script.query_string = urlencode(plan_to_query(self.plan))
        message.rerun_script.widget_states.widgets.extend(changed)
        started, self.shown = time.perf_counter(), None
        await self.socket.send(message.SerializeToString())
        async with asyncio.timeout(PATIENCE):
            while not self._finishes(ForwardMsg.FromString(await self.socket.recv())):
                pass
        self.errors += self.shown is None or self.shown.prior.b != self.plan.prior.b
        return time.perf_counter() - started

    async def change(self) -> float:
        """Move a slider to a value that no cache has seen."""
        key = self.chance.choice(list(SLIDERS))
        value = round(self.chance.uniform(*SLIDERS[key]), 4)
        move = json.dumps({"move": {"text": str(value), "serial": str(time.time())}})
        before = self.shown
        taken = await self.request(WidgetState(id=self.widgets[key], json_value=move))
        self.errors += self.shown == before
        return taken

    async def work(self, seconds: float, pause: tuple[float, float]) -> list[float]:
        end, times = time.monotonic() + seconds, []
        await asyncio.sleep(self.chance.uniform(0, pause[1]))
        while time.monotonic() < end:
            times.append(await self.change())
            await asyncio.sleep(self.chance.uniform(*pause))
        return times

    def _finishes(self, message: ForwardMsg) -> bool:
        element = message.delta.new_element
        kind = element.WhichOneof("type")
        self.errors += kind == "exception" or 'class="problem error"' in element.html.body
        if kind in ("bidi_component", "button", "text_area"):
            widget = getattr(element, kind)
            key = widget.label if kind == "button" else widget.id.rpartition("-")[2]
            self.widgets[key] = widget.id
            if key == "address":
                query = json.loads(widget.json or widget.mixed.json)["query"]
                self.shown = plan_from_query(dict(parse_qsl(query)))
        return message.WhichOneof("type") == "script_finished"


@asynccontextmanager
async def visit(port: int, number: int, page: str = "") -> AsyncIterator[User]:
    address = f"ws://127.0.0.1:{port}/_stcore/stream"
    options = {"proxy": None, "max_size": None, "ping_interval": None, "close_timeout": 1}
    async with connect(address, subprotocols=[Subprotocol("streamlit")], **options) as socket:
        user = User(socket, number, page)
        await user.request()
        yield user


async def paste_largest_table(user: User) -> None:
    """The heaviest request allowed: every row has its own counts, under an uncertain test."""
    sizes = [user.chance.randrange(50, 5_000) for _ in range(MAX_ROWS)]
    rows = [f"{row},{n},{user.chance.randrange(n // 3)}" for row, n in enumerate(sizes)]
    await user.request(
        WidgetState(
            id=user.widgets["table.paste"], string_value="\n".join(["herd,tested,positive", *rows])
        ),
        WidgetState(id=user.widgets["Use this table"], trigger_value=True),
    )


async def response_times(port: int, pid: int) -> None:
    async with AsyncExitStack() as stack:
        users = [await stack.enter_async_context(visit(port, number)) for number in range(USERS)]

        async def together(seconds: float) -> list[float]:
            each = await asyncio.gather(*(user.work(seconds, PAUSE) for user in users))
            return [taken for times in each for taken in times]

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

        alone = [await user.change() for _ in range(5) for user in users]
        rows = [row("One user at a time", alone)]
        rows.append(row(f"{USERS} users", await together(SECONDS), most=3))
        async with visit(port, 4 * USERS, "strata") as heavy:
            table = asyncio.create_task(paste_largest_table(heavy))
            beside, end = [], time.monotonic() + SECONDS
            while not table.done() and time.monotonic() < end:
                beside += await together(2 * PAUSE[1])
            if not table.cancel():
                table.result()
            assert not heavy.errors, "The table was refused, so it was no load."
            rows.append(row(f"{USERS} users beside a table of {MAX_ROWS:,} rows", beside))
    show(
        "Simultaneous users",
        rows,
        f"Each changes a slider on the Plan page every {PAUSE[0]:g} to {PAUSE[1]:g} s; one in four "
        "has an uncertain test. Errors include an answer to a stale plan or to another's.",
    )


async def memory(port: int, pid: int) -> None:
    rows, step = [], CHANGES // 5
    async with AsyncExitStack() as stack:
        users = [await stack.enter_async_context(visit(port, USERS + i)) for i in range(USERS)]
        for change in range(1, CHANGES + 1):
            await users[change % USERS].change()
            if change % step == 0:
                errors = sum(user.errors for user in users)
                rows.append(
                    {
                        "Changes": f"{change:,}",
                        "Memory": f"{megabytes(pid):.0f} MB",
                        "Errors": errors,
                    }
                )
    show("Memory over many changes", rows, f"Resident size, with {USERS} sessions open.")


def megabytes(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def run() -> None:
    for measure in (response_times, memory):
        port, environment = free_port(), os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        with running(serve_command(port), port, env=environment) as server:
            asyncio.run(measure(port, server.pid))
