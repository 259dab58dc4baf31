"""What surrounds every page: style, navigation, the sidebar and the address."""

from importlib.resources import files

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route

from bayesss.dashboard.controls.examples import offer_examples, show_source
from bayesss.dashboard.controls.fields import problems
from bayesss.dashboard.controls.sidebar import show_sidebar
from bayesss.dashboard.runtime import address
from bayesss.dashboard.widgets import PLOTLY_SCRIPT, STATIC, show_problem
from bayesss.inputs.ranges import CalculationError, InputError
from bayesss.present.common.numbers import percent

_STYLE = f"<style>{(STATIC / 'style.css').read_text(encoding='utf-8')}</style>"


async def _plotly_script(request: Request) -> FileResponse:
    # Naming an encoding spares the server from compressing 5 MB for each new visitor.
    headers = {"Cache-Control": "max-age=31536000, immutable", "Content-Encoding": "identity"}
    return FileResponse(str(files("plotly") / "package_data/plotly.min.js"), headers=headers)


# Streamlit does not put server.baseUrlPath before an app's own routes.
ROUTES = [Route(f"/{{base:path}}{PLOTLY_SCRIPT}", _plotly_script)]


def run(titles: dict[str, str]) -> None:
    """Show the requested page. `titles` maps the files in pages/, the start page first."""
    pages = [st.Page(f"pages/{name}.py", title=title) for name, title in titles.items()]
    page = st.navigation(pages, position="top")
    address.open_link()
    st.set_page_config(
        page_title=f"{page.title} · bayesss", layout="wide", initial_sidebar_state=330
    )
    st.html(_STYLE)
    with st.sidebar:
        show_sidebar()
        address.write_address(page.url_path)
    first = not page.url_path
    if first:
        offer_examples()
    with st.container(key="notices"):  # Always there, so that the page below keeps its place.
        address.show_link_problem()
        for problem in problems():
            show_problem(f"Your last change is not applied yet. {problem}")
    try:
        page.run()
    except (InputError, CalculationError) as error:
        show_problem(error.worded(percent) if isinstance(error, InputError) else str(error))
    if first:
        show_source()
