"""A word's best candidates in all the other languages at once."""

from collections.abc import Mapping
from functools import partial

import pandas as pd
import streamlit as st

from umwe.analysis.cache import in_memory
from umwe.analysis.translation.confidence import PROBABLY
from umwe.analysis.translation.lookup import suggest
from umwe.analysis.translation.ranking import rank_translations
from umwe.analysis.view import View
from umwe.core.choices import Pair, Retrieval
from umwe.data.languages import language_name
from umwe.ui.common.choices import chosen, type_text
from umwe.ui.common.frame import meanwhile
from umwe.ui.common.text import plain

EXAMPLES = {"en": "house", "de": "haus", "fr": "maison", "es": "casa", "it": "casa", "pt": "casa"}
PER_ROW, SHOWN = 5, 3


def choose_word(view: View, source: str) -> str:
    return type_text("Word", "word", example(view, source), max_chars=200, live=True)


def offer_spellings(view: View, source: str, word: str) -> None:
    """Completions as the user types, and corrections."""
    near = (
        [other for other in suggest(view, word, source, 7) if other != view.spelling(source)(word)]
        if word
        else []
    )
    st.pills(
        "Did you mean", near, format_func=plain, key="pills for word", on_change=chosen("word"),
        label_visibility="collapsed",
    )  # fmt: skip


def is_known(view: View, source: str, word: str) -> bool:
    """It says so if not."""
    if not word:
        st.info("Type a word.")
    elif view.vocabulary(source).find(word) is None:
        count, name = len(view.vocabulary(source)), language_name(source)
        near = ", ".join(suggest(view, word, source, 3))
        hint = (
            f"Did you mean {near}?"
            if near
            else f"Try a more common one, such as “{example(view, source)}”."
        )
        st.warning(plain(f"“{word}” is not among this run's {count:,} {name} words. {hint}"))
    else:
        return True
    return False


def candidates(view: View, word: str, pair: Pair, k: int, rule: Retrieval) -> pd.DataFrame:
    """Kept, since every change of a widget asks for them again."""
    return in_memory(
        ("candidates", view.key, word, pair, k, rule),
        lambda: rank_translations(view, [word], *pair, k, rule, details=True),
        lambda _: 20_000,
    )


def show_candidates(
    view: View, source: str, word: str, depths: Mapping[str, int], rule: Retrieval = "csls"
) -> None:
    """`depths` has each target language, with how many of its candidates the page will need."""
    targets = list(depths)
    for start in range(0, len(targets), PER_ROW):
        row = targets[start : start + PER_ROW]
        for column, target in zip(st.columns(max(len(row), 3)), row):
            found = candidates(view, word, (source, target), depths[target], rule)[:SHOWN]
            best = found.iloc[0]
            if not best["aligned"]:
                title, remark = ":red[not aligned]", "its nearest words are chance"
            elif best["absent"] > PROBABLY:
                title = f":gray[{plain(best['translation'])}]"
                remark = ":orange[probably lacks the right word]"
            else:
                title, remark = plain(best["translation"]), f"{best['confidence']:.0%} sure"
                remark += ", :orange[but another form]" * bool(best["other_form"])
            with column.container(gap=None):
                st.caption(f"{plain(language_name(target))} · {remark}")
                st.container(key=f"best-{target}").subheader(title, anchor=False)
                st.text(", ".join(found["translation"][1:]))
    # After these, a word costs one product with each vocabulary.
    meanwhile(*(partial(view.prepare_pair, source, target) for target in targets[:PER_ROW]))


def example(view: View, source: str) -> str:
    vocabulary, usual = view.vocabulary(source), EXAMPLES.get(source, "")
    return usual if vocabulary.find(usual) is not None else vocabulary.words[500]
