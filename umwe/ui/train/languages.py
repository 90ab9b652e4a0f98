"""Lets the user pick languages to align, from the bundled ones and the vectors in their library.

A choice is a bundled language's code, or LANGUAGE=NAME for added vectors, as `umwe train` takes it.
"""

from collections.abc import Sequence
from itertools import count
from typing import Any

import streamlit as st

from umwe.data.languages import language_name
from umwe.ui.common.choices import choose_many
from umwe.ui.common.text import plain
from umwe.workspace.library import added, added_language


def own_choices() -> dict[str, str]:
    """Return the choice that stands for each of the library's vectors, by their name."""
    return {name: f"{added_language(name)}={name}" for name in added("vectors")}


def language_of_choice(choice: str) -> str:
    """Return the language that a choice is of."""
    return choice.partition("=")[0]


def choice_label(choice: str) -> str:
    """Name a choice by its language, and added vectors also by their name in the library."""
    language, _, name = choice.partition("=")
    if not name:
        return language_name(language)
    return f"{language_name(language)} ({'added' if name == language else name})"


def choose_languages(
    label: str, key: str, choices: Sequence[str], usual: Sequence[str], **more: Any
) -> list[str]:
    """Draw a button for each choice, and return those that are on, in the order chosen."""
    more |= {"selection_mode": "multi", "format_func": lambda x: plain(choice_label(x))}
    return choose_many(label, key, choices, usual, st.pills, wrap=True, **more)


def with_distinct_names(choices: Sequence[str]) -> list[str]:
    """Number added vectors whose language is chosen already: es=mine becomes es_2=mine.

    A bundled language always keeps its code.
    """
    used = {choice for choice in choices if "=" not in choice}
    named = []
    for choice in choices:
        language, equals, source = choice.partition("=")
        if source and language in used:
            language = next(f"{language}_{n}" for n in count(2) if f"{language}_{n}" not in used)
        used.add(language)
        named.append(language + equals + source)
    return named
