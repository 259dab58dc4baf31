"""The words and the charts of each question. Words load neither pandas nor Plotly."""
