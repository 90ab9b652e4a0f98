"""What the Data page's steps share: their cards, the list of languages, and the last result."""

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.core.choices import Pair
from umwe.data.languages import all_languages, find_language
from umwe.ui.common.choices import keep, recall
from umwe.ui.common.frame import card
from umwe.ui.common.text import plain
from umwe.ui.train.languages import own_choices

TITLES = {
    "have": "What do you have?",
    "language": "Which language is it?",
    "read": "What was read",
    "align": "Align it",
}
LONGEST_LANGUAGE, FEWEST_LETTERS = 36, 4
_RECEIPT = "data receipt"


class Steps(NamedTuple):
    """The four cards, to be drawn into in any order."""

    have: DeltaGenerator
    language: DeltaGenerator
    read: DeltaGenerator
    align: DeltaGenerator


@dataclass(frozen=True)
class Receipt:
    """What was last put into the library. It stays in view while the next file is chosen."""

    languages: str
    done: str
    details: Sequence[str] = ()
    pair: Pair | None = None
    """The languages of a word list."""


def draw_steps() -> Steps:
    """Draw the first step's card across the page, and the other three side by side below it."""
    places = [st.container(), *st.columns(3, gap="xsmall")]
    bodies = []
    for number, (place, (key, title)) in enumerate(zip(places, TITLES.items()), 1):
        with place, card(key, f":primary[{number}]&ensp;{title}", height="stretch"):
            bodies.append(st.container(gap="xsmall"))
    return Steps(*bodies)


def choose_language(label: str, key: str, guess: str | None) -> str | None:
    """Draw the list of languages, which also takes any other name. Return a name fit for a run."""
    codes = list(dict.fromkeys([*(x.code for x in all_languages()), *filter(None, [guess])]))
    chosen = st.selectbox(
        plain(label),
        codes,
        codes.index(guess) if guess else None,
        format_func=listed_name,
        key=f"language of {key}",
        placeholder="Choose, or type any name",
        accept_new_options=True,
    )
    if code := listed_code(chosen or ""):
        return code
    return re.sub(r"\W+", "_", (chosen or "").strip())[:LONGEST_LANGUAGE].strip("_") or None


def listed_code(typed: str) -> str | None:
    """Return the code of the listed language that a text names, or begins to name.

    Enter in a select box takes the letters typed so far, and not the one option that they leave.
    """
    if language := find_language(typed):
        return language.code
    start = typed.strip().casefold()
    begun = [x for x in all_languages() if x.name.casefold().startswith(start)]
    if len(start) < FEWEST_LETTERS or len(begun) != 1:
        return None
    st.caption(plain(f"Taken for {begun[0].name}."))
    return begun[0].code


def listed_name(code: str) -> str:
    """Give a listed language's English name and its own, as in "German · Deutsch"."""
    language = find_language(code)
    if language is None:
        return code
    return " · ".join(dict.fromkeys([language.name, language.native_name]))


def offer_for_aligning(names: Sequence[str]) -> None:
    """Put vectors from the library among the last step's chosen languages."""
    chosen = [*(recall("align") or "").split("|"), *map(own_choices().get, names)]
    keep("align", "|".join(dict.fromkeys(filter(None, chosen))))


def keep_receipt(receipt: Receipt | None) -> None:
    """Remember what was just added, or forget it."""
    st.session_state[_RECEIPT] = receipt


def last_receipt() -> Receipt | None:
    """Return what was last added in this tab."""
    return st.session_state.get(_RECEIPT)


def show_receipt(steps: Steps, asks_for_a_file: bool) -> None:
    """Fill the middle steps while no file waits: with what was added, or what to expect."""
    if receipt := last_receipt():
        steps.language.markdown(f":green[✓] {plain(receipt.languages)}")
        steps.language.caption("To add something else, begin again at step 1.")
        steps.read.success(plain(receipt.done))
        steps.read.caption(as_lines(receipt.details))
    else:
        if asks_for_a_file:
            steps.language.caption("You name the language here, once there is a file.")
        steps.read.caption("You see what was read, and what was skipped, before anything is kept.")


def as_lines(sentences: Sequence[str]) -> str:
    """Write sentences as Markdown, each on its own line."""
    return "  \n".join(map(plain, sentences))


@contextmanager
def noting_warnings() -> Iterator[list[str]]:
    """Collect what the block's work warns of. The list is filled when the block ends."""
    notes: list[str] = []
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        yield notes
    notes += dict.fromkeys(str(x.message) for x in caught if x.category is UserWarning)
