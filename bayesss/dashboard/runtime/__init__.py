"""Everything that works around Streamlit."""
