"""A word's best candidates in all the other languages at once."""

import pandas as pd
import streamlit as st

from umwe.analysis.ranking import rank_translations
from umwe.analysis.view import View
from umwe.runs.status import caption
from umwe.ui.choices import choose_one, type_text
from umwe.ui.text import language_name, plain

EXAMPLES = {"en": "house", "de": "haus", "fr": "maison", "es": "casa", "it": "casa", "pt": "casa"}
CSLS = (
    "CSLS is the cosine of two words, less how close each is to its foreign neighbours in general. "
    "That holds back hubs, the words that are close to everything. Higher is better."
)
PER_ROW = 5


def choose_source(view: View) -> str:
    return choose_one("From", "from", view.languages, format_func=language_name)


def choose_word(view: View, source: str) -> str:
    return type_text("Word", "word", _example(view, source), max_chars=200)


def show_candidates(view: View, source: str, word: str, k: int) -> None:
    if not word:
        st.info("Type a word, and press Enter.")
        return
    if view.vocabulary(source).find(word) is None:
        count, name = len(view.vocabulary(source)), language_name(source)
        message = f"“{word}” is not among this run's {count:,} {name} words."
        st.warning(plain(f"{message} Try a more common one, such as “{_example(view, source)}”."))
        return
    targets = [language for language in view.languages if language != source]
    found = {target: rank_translations(view, [word], source, target, k) for target in targets}
    for start in range(0, len(targets), PER_ROW):
        _show_row({target: found[target] for target in targets[start : start + PER_ROW]})
    st.caption(plain(f"{view.folder.name}: {caption(view.record, view.stage)}. {CSLS}"))


def _show_row(found: dict[str, pd.DataFrame]) -> None:
    """One table for several languages, since a browser takes a while over each."""
    table: dict[str, pd.Series] = {}
    headings = {}
    for column, (target, frame) in zip(st.columns(len(found), gap=None), found.items()):
        name, aligned = language_name(target), frame["aligned"].all()
        best = plain(frame["translation"].iloc[0]) if aligned else ":red[not aligned]"
        column.container(key=f"best-{target}").subheader(best, anchor=False)
        table |= {target: frame["translation"], f"{target} score": frame["score"]}
        headings[target] = st.column_config.TextColumn(
            name if aligned else f"{name}, by chance", width=110
        )
        headings[f"{target} score"] = st.column_config.NumberColumn("CSLS", format="%.2f", width=45)
    st.dataframe(pd.DataFrame(table), hide_index=True, column_config=headings)


def _example(view: View, source: str) -> str:
    vocabulary, usual = view.vocabulary(source), EXAMPLES.get(source, "")
    return usual if vocabulary.find(usual) is not None else vocabulary.words[500]
