"""The calls that a tab makes, around Streamlit's rerun. Each brings the whole document.

edit      applies actions, and returns the new document with the sidebar and the bar
view      draws a screen
later     draws its slow parts
download  makes a file
"""

import asyncio
import json
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from bayesss.dashboard.document.document import MAX_CHARACTERS
from bayesss.dashboard.document.table import MAX_PACKED
from bayesss.dashboard.render.views import worded
from bayesss.dashboard.runtime.calls import CALLS, Call
from bayesss.dashboard.runtime.workers import Superseded
from bayesss.files import plan_file
from bayesss.inputs.ranges import CalculationError, InputError

PREFIX = "_bayesss"
STATIC = Path(__file__).parents[1] / "static"
# The document and a plan file, both escaped.
MAX_BODY = 2 * (MAX_CHARACTERS + plan_file.MAX_BYTES)

_SCRIPTS = {script.name: script.read_bytes() for script in STATIC.glob("*.js")}
# These mostly wait for a worker, and so must not use up the server's few threads.
_THREADS = ThreadPoolExecutor(256)
_PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


async def _script(request: Request) -> Response:
    script = _SCRIPTS.get(request.path_params["name"])
    headers = {"Cache-Control": "no-cache"}
    return Response(script, 200 if script else 404, headers, "text/javascript")


async def _call(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in CALLS:
        return _refusal(404, "There is no such call.")
    if not _same_origin(request):
        return _refusal(403, "Only the dashboard's own pages may call this server.")
    limit, body = MAX_BODY + (MAX_PACKED if name == "download" else 0), bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                return _refusal(413, "That is more than the server accepts.")
        answer = await _while_connected(request, partial(CALLS[name], Call.read(bytes(body))))
    except (InputError, CalculationError) as error:
        return _refusal(422, worded(error))
    except (Superseded, ClientDisconnect):
        return _refusal(409, "A newer request has taken this one's place.")
    if name == "download":
        return Response(answer, headers=_PRIVATE, media_type="application/octet-stream")
    return Response(json.dumps(answer), headers=_PRIVATE, media_type="application/json")


async def _while_connected(request: Request, job: Callable[[Callable[[float], None]], Any]) -> Any:
    """The job's result. It is given a function to call that raises once the tab stops waiting."""
    gone = threading.Event()

    def waiting(share: float) -> None:
        if gone.is_set():
            raise ClientDisconnect

    async def watch() -> None:
        await request.receive()  # After the body, only the disconnection can come.
        gone.set()

    watcher = asyncio.create_task(watch())
    try:
        return await asyncio.get_running_loop().run_in_executor(_THREADS, job, waiting)
    finally:
        watcher.cancel()


def _same_origin(request: Request) -> bool:
    headers = request.headers
    # Another site's page cannot send this type without asking first, and is never told yes.
    if headers.get("content-type") != "application/json":
        return False
    if site := headers.get("sec-fetch-site"):
        return site == "same-origin"
    origin = urlsplit(headers.get("origin", ""))
    # A proxy may pass the host on without its port.
    return "origin" not in headers or headers.get("host") in (origin.netloc, origin.hostname)


def _refusal(status: int, message: str) -> Response:
    return PlainTextResponse(message.encode(errors="replace"), status, _PRIVATE)


# Streamlit does not put server.baseUrlPath before an app's own routes.
ROUTES = [
    Route(f"/{{base:path}}{PREFIX}/{{name}}", _script),
    Route(f"/{{base:path}}{PREFIX}/{{name}}", _call, methods=["POST"]),
]
