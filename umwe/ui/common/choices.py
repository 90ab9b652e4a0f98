"""Widgets whose value lives in the URL, and follows the user from page to page."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import streamlit as st

FOLLOWING = ("run", "from", "to", "word")
LONGEST_IN_A_LINK = 2000

Number = TypeVar("Number", int, float)


def recall(key: str) -> str | None:
    return st.query_params.get(key, st.session_state.get(f"kept {key}"))


def keep(key: str, value: str) -> None:
    st.session_state[f"kept {key}"] = value
    if st.query_params.get(key) != value:
        st.query_params[key] = value


def preselect(key: str, value: str) -> None:
    """Move a widget that has not been drawn yet in this run of the page."""
    st.session_state.pop(key, None)
    keep(key, value)


def chosen(key: str) -> Callable[[], None]:
    """For the `on_change` of some pills: the one that was pressed moves another widget."""

    def move() -> None:
        if value := st.session_state.get(f"pills for {key}"):
            preselect(key, value)
            st.session_state[f"pills for {key}"] = None

    return move


def following() -> dict[str, str]:
    return {key: value for key in FOLLOWING if (value := recall(key))}


def choose_one(
    label: str,
    key: str,
    options: Sequence[str],
    default: str | None = None,
    widget: Callable[..., Any] | None = None,
    **more: Any,
) -> str:
    wishes = st.session_state.get(key), recall(key), default, options[0]
    st.session_state[key] = next(wish for wish in wishes if wish in options)
    value = (widget or st.selectbox)(label, options, key=key, **more)
    keep(key, value)
    return value


def choose_many(
    label: str, key: str, options: Sequence[str], default: Sequence[str], **more: Any
) -> list[str]:
    kept = recall(key)
    wishes = st.session_state.get(key, default if kept is None else kept.split("|"))
    st.session_state[key] = [wish for wish in dict.fromkeys(wishes) if wish in options]
    values = st.multiselect(label, options, key=key, **more)
    keep(key, "|".join(values))
    return values


def choose_section(options: Sequence[str], key: str = "section") -> str:
    return choose_one(
        "Show",
        key,
        options,
        None,
        st.segmented_control,
        required=True,
        label_visibility="collapsed",
    )


def arrive_at(page: str) -> None:
    """Pages have sections of the same name, and one page's must not open another's."""
    if st.session_state.get("page", page) != page:
        for key in ("section", "kept section"):
            st.session_state.pop(key, None)
    st.session_state["page"] = page


def choose_number(
    label: str,
    key: str,
    low: Number,
    high: Number,
    default: Number,
    widget: Callable[..., Any] | None = None,
    **more: Any,
) -> Number:
    try:
        wish = type(default)(st.session_state.get(key, recall(key) or default))
    except (TypeError, ValueError):
        wish = default
    st.session_state[key] = wish if low <= wish <= high else max(low, min(default, high))
    value = (widget or st.slider)(label, low, high, key=key, **more)
    keep(key, str(value))
    return value


def choose_flag(label: str, key: str, default: bool = False, **more: Any) -> bool:
    st.session_state.setdefault(key, (recall(key) or str(int(default))) == "1")
    value = st.toggle(label, key=key, **more)
    keep(key, str(int(value)))
    return value


def type_text(
    label: str, key: str, default: str = "", widget: Callable[..., Any] | None = None, **more: Any
) -> str:
    st.session_state.setdefault(key, recall(key) or default)
    value = ((widget or st.text_input)(label, key=key, **more) or "").strip(" \t\n")
    keep(key, value if len(value) <= LONGEST_IN_A_LINK else "")
    return value
