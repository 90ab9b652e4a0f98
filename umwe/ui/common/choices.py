"""Stores the user's choices once, mirrors them in the URL, and draws widgets for them.

A choice is a string under a key. Those in `SELECTION_KEYS` follow the user from page to page; any
other belongs to the page on which it was made. Only what the user chose is stored, never a default,
so opening a page adds nothing to the browser's history.

The URL is read only when the user arrives: by a link, a reload, Back or Forward. At other times the
browser may send one that is a click out of date, so the stored choices win.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

SELECTION_KEYS = ("run", "from", "to", "word", "dictionaries", "finish", "retrieval")
LONGEST_IN_A_LINK = 2000
EVERY_PAGE = ""

Number = TypeVar("Number", int, float)


def arrive_at(page: str) -> None:
    """Take the choices from the URL if the user has just navigated. Every page starts with this."""
    context = get_script_run_ctx()
    went_back_or_forward = context is not None and context.is_history_navigation
    if current_page() != page or went_back_or_forward:
        st.session_state["page"] = page
        for scope in (EVERY_PAGE, page):
            for key in _for_a_link(scope):  # Text too long for a link is kept.
                del _stored(scope)[key]
        for key, value in st.query_params.to_dict().items():
            keep(key, value)
    mirror_in_url()


def current_page() -> str:
    """Return the name of the page that is open."""
    return st.session_state.get("page", EVERY_PAGE)


def recall(key: str) -> str | None:
    """Return what the user chose under a key, or None if they chose nothing."""
    return _stored(_scope_of(key)).get(key)


def keep(key: str, value: str | None) -> None:
    """Store a choice, or forget it. A widget with this key shows it when it is next drawn."""
    stored = _stored(_scope_of(key))
    if value is None:
        stored.pop(key, None)
    else:
        stored[key] = value


def link_query(page: str | None = None) -> dict[str, str]:
    """Return the selection as a link's query, with the choices made on `page` if one is named."""
    return _for_a_link(EVERY_PAGE) | (_for_a_link(page) if page else {})


def mirror_in_url() -> None:
    """Write the choices into the address bar in one step, which Back then undoes."""
    query = link_query(current_page())
    if st.query_params.to_dict() != query:
        st.query_params.from_dict(query)


def choose_one(
    label: str,
    key: str,
    options: Sequence[str],
    default: str | None = None,
    widget: Callable[..., Any] | None = None,
    **more: Any,
) -> str:
    """Draw a select box, or another `widget` that picks one option, and return the choice."""
    wishes = recall(key), default, options[0]
    st.session_state[key] = next(wish for wish in wishes if wish in options)
    return _draw(widget or st.selectbox, key, str, label, options, **more)


def choose_many(
    label: str,
    key: str,
    options: Sequence[str],
    default: Sequence[str],
    widget: Callable[..., Any] | None = None,
    **more: Any,
) -> list[str]:
    """Draw a multiselect, or another `widget` that picks several options, and return them."""
    kept = recall(key)
    wishes = default if kept is None else kept.split("|")
    st.session_state[key] = [wish for wish in dict.fromkeys(wishes) if wish in options]
    return _draw(widget or st.multiselect, key, "|".join, label, options, **more)


def choose_section(
    options: Sequence[str],
    key: str = "section",
    default: str | None = None,
    former: Mapping[str, str] | None = None,
) -> str:
    """Draw the row of buttons that switches between a page's sections, and return the open one.

    `former` says which section has taken the place of each that an earlier release's links name.
    """
    if renamed := (former or {}).get(recall(key) or ""):
        keep(key, renamed)
    looks: dict[str, Any] = {"required": True, "label_visibility": "collapsed", "wrap": False}
    return choose_one("Section", key, options, default, st.segmented_control, **looks)


def choose_number(
    label: str,
    key: str,
    low: Number,
    high: Number,
    default: Number,
    widget: Callable[..., Any] | None = None,
    **more: Any,
) -> Number:
    """Draw a slider, or a number box as `widget`, and return a number from `low` to `high`."""
    try:
        wish = type(default)(recall(key) or default)
    except ValueError:
        wish = default
    st.session_state[key] = wish if low <= wish <= high else max(low, min(default, high))
    return _draw(widget or st.slider, key, str, label, low, high, **more)


def choose_flag(label: str, key: str, default: bool = False, **more: Any) -> bool:
    """Draw a switch, and return whether it is on."""
    st.session_state[key] = (recall(key) or str(int(default))) == "1"
    return _draw(st.toggle, key, lambda on: str(int(on)), label, **more)


def type_text(
    label: str, key: str, default: str = "", widget: Callable[..., Any] | None = None, **more: Any
) -> str:
    """Draw a text box, or a text area as `widget`, and return its text without outer spaces."""
    kept = recall(key)
    text = default if kept is None else kept
    # Setting the same text again would overwrite what the user has typed since it was sent.
    if st.session_state.get(key, text) != text:
        st.session_state[key] = text
    typed = _draw(widget or st.text_input, key, str, label, text, **more)
    return (typed or "").strip(" \t\n")


def _draw(
    widget: Callable[..., Any],
    key: str,
    as_text: Callable[[Any], str],
    *arguments: Any,
    on_change: Callable[[], object] | None = None,
    **more: Any,
) -> Any:
    """Draw a widget whose changes are stored before the page runs, and so before its links."""

    def store() -> None:
        keep(key, as_text(st.session_state[key]))
        if on_change:
            on_change()
        mirror_in_url()  # A widget in a fragment does not run the page, which would do this.

    return widget(*arguments, key=key, on_change=store, **more)


def _scope_of(key: str) -> str:
    return EVERY_PAGE if key in SELECTION_KEYS else current_page()


def _stored(scope: str) -> dict[str, str]:
    return st.session_state.setdefault("choices", {}).setdefault(scope, {})


def _for_a_link(scope: str) -> dict[str, str]:
    return {key: value for key, value in _stored(scope).items() if len(value) <= LONGEST_IN_A_LINK}
