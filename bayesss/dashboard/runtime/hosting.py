"""Plotly's script, served by the app itself."""

import gzip
from functools import cache
from importlib.metadata import version
from importlib.resources import files

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

PLOTLY_SCRIPT = f"plotly-{version('plotly')}.min.js"


@cache
def _compressed_script() -> bytes:
    return gzip.compress((files("plotly") / "package_data/plotly.min.js").read_bytes(), 6)


def _plotly_script(request: Request) -> Response:
    # Every browser that can run it takes gzip.
    headers = {"Cache-Control": "max-age=31536000, immutable", "Content-Encoding": "gzip"}
    return Response(_compressed_script(), media_type="text/javascript", headers=headers)


# Streamlit does not put server.baseUrlPath before an app's own routes.
ROUTES = [Route(f"/{{base:path}}{PLOTLY_SCRIPT}", _plotly_script)]
