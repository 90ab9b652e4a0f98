"""Draws the download buttons for files and tables."""

import base64
import uuid
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from umwe.analysis.sheets import to_csv
from umwe.ui.common.tables import as_shown
from umwe.ui.components import mount

ICON = ":material/download:"


def offer_file(label: str, name: str, make: Callable[[], str | bytes], **more: Any) -> None:
    """Draw a download button for a file that is made only when it is asked for."""
    st.download_button(
        label,
        lambda: _encoded(name, make()),
        name,
        key=f"{label} {name}",
        on_click="ignore",
        icon=ICON,
        **more,
    )


def offer_table(
    table: pd.DataFrame,
    name: str,
    about: Sequence[str],
    columns: dict[str, Any] | None = None,
    label: str = "Download CSV",
    **more: Any,
) -> None:
    """Offer the rows that `show_table(table, columns)` shows, with `about` as its notes."""
    offer_file(label, f"{name}.csv", lambda: shown_as_csv(table, about, columns), **more)


def shown_as_csv(
    table: pd.DataFrame, about: Sequence[str], columns: dict[str, Any] | None = None
) -> str:
    """Write the rows that `show_table(table, columns)` shows as CSV, with `about` as its notes."""
    return to_csv(as_shown(table, columns), about)


def ask_for_file(label: str, key: str) -> bool:
    """Draw a download button that runs the page first, and tell whether a file is owed.

    Use it, with `deliver`, for a file that depends on typed text. A box sends its text only as the
    user leaves it, so an ordinary download button would give the file for the text before.
    """
    owed = st.session_state.setdefault("files owed", set())
    st.button(label, key=f"ask for {key}", icon=ICON, on_click=owed.add, args=(key,))
    return key in owed


def deliver(key: str, name: str, content: str | bytes) -> None:
    """Make the browser save a file now."""
    encoded = base64.b64encode(_encoded(name, content)).decode()
    file = {"id": uuid.uuid4().hex, "name": name, "base64": encoded}
    mount("deliver.js", f"deliver-{key}", file)
    forget_request(key)


def forget_request(key: str) -> None:
    """Stop owing a file that was asked for, because it was delivered or there is none to give."""
    st.session_state.get("files owed", set()).discard(key)


def _encoded(name: str, content: str | bytes) -> bytes:
    if isinstance(content, bytes):
        return content
    # Spreadsheets need a byte-order mark to read a CSV as UTF-8.
    return content.encode("utf-8-sig" if name.endswith(".csv") else "utf-8")
