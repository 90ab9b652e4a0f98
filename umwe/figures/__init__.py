"""Plotly figures as plain functions of results, for the app and for Python. None uses Streamlit."""
