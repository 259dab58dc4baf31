"""The frame around every page: navigation, style, and room for the sidebar and the view."""

from functools import partial

import streamlit as st

from bayesss.dashboard.runtime import hosting, routes
from bayesss.dashboard.runtime.component import mount
from bayesss.present.common.view import INPUTS
from bayesss.present.screens import SCREENS, Screen

ROUTES = [*hosting.ROUTES, *routes.ROUTES]

_STYLE = f"<style>{(routes.STATIC / 'style.css').read_text(encoding='utf-8')}</style>"


def run() -> None:
    """Show the requested page."""
    pages = [st.Page(_script(path), title=screen.title) for path, screen in SCREENS.items()]
    pages += [
        st.Page(partial(_forward, screen, topic), title=screen.title, url_path=old)
        for screen in SCREENS.values()
        for old, topic in screen.old_paths.items()
    ]
    # The tab draws the menu, since a link in Streamlit's own cannot carry the plan.
    page = st.navigation(pages, position="hidden")
    st.set_page_config(
        page_title=f"{page.title} · bayesss", layout="wide", initial_sidebar_state=330
    )
    st.html(_STYLE)
    with st.sidebar:
        mount("sidebar")
    page.run()


def show_screen(path: str) -> None:
    """The bar and the view of one of `SCREENS`."""
    data = {"screen": path, "plotly": hosting.PLOTLY_SCRIPT}
    if (wanted := mount("screen", data, on_go_change=lambda: None).go) in SCREENS:
        st.switch_page(_script(wanted))


def _forward(screen: Screen, topic: str) -> None:
    chosen = {INPUTS + screen.topic_input: topic} if topic else {}
    st.switch_page(_script(screen.path), query_params=chosen | st.query_params.to_dict())


def _script(path: str) -> str:
    return f"pages/{path}.py"
