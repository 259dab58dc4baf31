"""The one Streamlit component, through which a page makes room for what the tab draws."""

from typing import Any

import streamlit as st

from bayesss.dashboard.runtime.routes import PREFIX

# The address is relative, so it also holds behind a proxy's sub-path.
_LOADER = f"""export default async function (component) {{
  const {{ mount }} = await import(new URL("{PREFIX}/main.js", document.baseURI));
  mount[component.data.role](component);
}}"""
_component = st.components.v2.component("bayesss", js=_LOADER, isolate_styles=False)


def mount(role: str, data: dict[str, Any] | None = None, *, key: str = "", **options: Any) -> Any:
    """`role` names a function of `mount` in static/main.js, which is given `data`."""
    return _component(key=key or f"{role}-region", data={"role": role, **(data or {})}, **options)
