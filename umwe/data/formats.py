"""Checks that a file holds the kind of data that it should."""

from pathlib import Path
from typing import Literal

from umwe.data.dictionaries.tables import read_table


def count_entries(path: Path, kind: Literal["dictionaries", "similarity"]) -> int:
    """Read a dictionary or a similarity set, and return how many pairs it holds."""
    return len(read_table(path, 2 if kind == "dictionaries" else 3).rows)
