"""Runs the dashboard's pages without a browser."""

import json
import re
import shutil
from unittest.mock import patch

import streamlit as st
from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from bayesss.dashboard import shell, widgets
from bayesss.dashboard.runtime.state import enter
from tests.server import ROOT


class _App(AppTest):
    def _run(self, *args, **options):
        # As `st.App` does. Or a second run would take a file of pages/ alone, with no shell.
        with patch.object(PagesManager, "is_pages_directory_enabled", False):
            return super()._run(*args, **options)


def open_page(name, plan, folder, **state):
    """The page `name` after its first run, with the sidebar's folds open."""
    # The navigation looks for them beside the script.
    shutil.copytree(ROOT / "pages", folder / "pages", dirs_exist_ok=True)
    script = folder / f"{name}_app.py"
    titles = {name: name} | {other.stem: other.stem for other in (ROOT / "pages").glob("[a-z]*.py")}
    script.write_text(f"import {__name__} as pages\npages.run({titles!r})")
    page = _App(script, default_timeout=120)
    state = {"plan": plan, "entries": {"fold-design": True, "fold-expect": True}} | state
    for key, value in state.items():
        page.session_state[key] = value
    assert not page.run().exception
    return page


def run(titles):
    """Each AppTest has a registry of its own, which the components must join."""
    for name in ("slider", "chart", "address"):
        widgets.component(name)
    for path, text in st.session_state.pop("typed", {}).items():
        enter(path, text)
    shell.run(titles)


def type_in(page, typed):
    """Enter texts by their paths, one after the other, as the plan's sliders do."""
    page.session_state["typed"] = typed
    assert not page.run().exception
    return page


def link(page):
    return next(data["query"] for data in components(page) if "query" in data)


def headline(page):
    return re.search("<h1>(.*?)</h1>", html(page.main))[1]


def components(page):
    """What each slider and chart was sent."""
    return [json.loads(element.proto.json) for element in page.get("bidi_component")]


def sliders(page):
    return {data["name"]: data["text"] for data in components(page) if "stops" in data}


def html(block):
    return " ".join(element.proto.body for element in block.get("html"))
