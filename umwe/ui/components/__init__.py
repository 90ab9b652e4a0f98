"""Loads the app's JavaScript components and style sheets, which are the files in this folder.

A component is a module `NAME.js`, with an optional `NAME.css` beside it. It only draws: Python
sends it `data`, and it may send events back. Nothing is built, and nothing is fetched.
"""

import base64
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

FOLDER = Path(__file__).parent
ICON = FOLDER / "icon.svg"  # Streamlit would fetch a Material icon from the internet.
STYLE_IMPORT = re.compile(r'@import "([\w./-]+\.css)";')
RELATIVE_IMPORT = re.compile(r'(?<=from ")\.{1,2}/[\w./-]+\.js(?=";)')


def mount(script: str, key: str, data: Any = None, **more: Any) -> Any:
    """Draw the component in `script`, a path within this folder, and return its state.

    Under the same `key` it keeps its elements from run to run, and only gets the new `data`.
    `data` must be plain JSON: one NumPy value makes Streamlit send all of it as a string.
    `more` takes Streamlit's `width`, `height`, `default` and `on_EVENT_change` callbacks.
    """
    return _register(script)(key=key, data=data, **more)


def add_style(sheet: str) -> None:
    """Apply a style sheet of this folder to the whole page. It takes up no room."""
    st.html(FOLDER / sheet)


@cache
def _register(script: str) -> Callable[..., Any]:
    path = FOLDER / script
    sheets = [FOLDER / "base.css", path.with_suffix(".css")]
    css = "\n".join(_read_style(sheet) for sheet in sheets if sheet.exists())
    name = "umwe-" + script.removesuffix(".js").replace("/", "-")
    return st.components.v2.component(name, css=css, js=_with_imports_inlined(path))


def _read_style(path: Path) -> str:
    """Read a style sheet, with the text of those that it imports."""
    return STYLE_IMPORT.sub(
        lambda name: _read_style(path.parent / name[1]), path.read_text("utf-8")
    )


def _with_imports_inlined(path: Path) -> str:
    """Read a module. Streamlit serves it from memory, so its imports must become data URLs."""

    def as_data_url(relative: re.Match[str]) -> str:
        source = _with_imports_inlined(path.parent / relative[0])
        return "data:text/javascript;base64," + base64.b64encode(source.encode()).decode()

    return RELATIVE_IMPORT.sub(as_data_url, path.read_text("utf-8"))
