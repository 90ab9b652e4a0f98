"""Reads and writes vectors, texts, models and gold data. `formats.py` lists the input formats."""
