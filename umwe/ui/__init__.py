"""The Streamlit app: a folder for each page, what they share, and the browser's components."""
