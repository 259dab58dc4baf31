"""The dashboard. The browser tab holds the work, and the server keeps nothing that it needs.

`document` is that work and the changes to it, `render` turns it into HTML, and `runtime` serves
both. Streamlit gives the frame, the pages and the editor for a table of results.
"""
