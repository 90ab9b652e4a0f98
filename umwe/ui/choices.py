"""Widgets whose value lives in the URL, and follows the user from page to page."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

FOLLOWING = ("run", "from", "word")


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


def type_text(label: str, key: str, default: str = "", **more: Any) -> str:
    st.session_state.setdefault(key, recall(key) or default)
    value = (st.text_input(label, key=key, **more) or "").strip()
    keep(key, value)
    return value
