"""Sections as one HTML page that needs nothing else to open or print."""

import base64
from collections.abc import Iterable
from html import escape
from importlib.resources import files

import pandas as pd

from bayesss import __version__
from bayesss.files.csv_out import csv_bytes
from bayesss.present.common.chart import Chart
from bayesss.present.common.section import Code, Section

_NO_NETWORK = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
)


def html_report(title: str, sections: Iterable[Section]) -> str:
    """The page, with its style, Plotly and every chart's data inside it."""
    body = "\n".join(
        f"<section><h2>{escape(section.heading)}</h2>\n"
        + "\n".join(map(_block, section.blocks))
        + "</section>"
        for section in sections
    )
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_NO_NETWORK}">
<title>{escape(title)}</title>
<style>{_asset("bayesss.present.common", "report.css")}</style>
</head>
<body>
<h1>{escape(title)}</h1>
<p class="note">Computed with bayesss {__version__}.</p>
{body}
<script>{_asset("plotly", "package_data/plotly.min.js")}</script>
<script>
for (const plot of document.querySelectorAll("[data-figure]")) {{
  const {{ data, layout }} = JSON.parse(plot.dataset.figure);
  layout.font = {{ ...layout.font, size: 12, family: getComputedStyle(plot).fontFamily }};
  Plotly.newPlot(plot, data, layout, {{ displayModeBar: false, showSendToCloud: false }});
}}
</script>
</body>
</html>
"""


def _block(block: str | pd.DataFrame | Chart | Code) -> str:
    if isinstance(block, str):
        return f"<p>{escape(block)}</p>"
    if isinstance(block, Code):
        return f"<pre>{escape(block.text)}</pre>"
    if isinstance(block, Chart):
        return _chart(block)
    with pd.option_context("display.max_colwidth", None):
        return str(block.to_html(index=False, border=0, na_rep="", justify="left"))


def _chart(chart: Chart) -> str:
    data = base64.b64encode(csv_bytes(chart.table())).decode()
    return (
        f"<figure><figcaption><b>{escape(chart.title)}</b>"
        f'<a download="chart.csv" href="data:text/csv;base64,{data}">CSV</a></figcaption>'
        f'<div data-figure="{escape(chart.figure_json())}"></div>'
        f'<p class="note">{escape(chart.caption)}</p></figure>'
    )


def _asset(package: str, name: str) -> str:
    return (files(package) / name).read_text(encoding="utf-8")
