"""A word's best candidates in all the other languages at once."""

from itertools import islice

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
    targets = iter(language for language in view.languages if language != source)
    while row := list(islice(targets, PER_ROW)):
        for column, target in zip(st.columns(max(len(row), 3)), row):
            with column:
                _show_target(view, source, target, word, k)
    st.caption(plain(f"{view.folder.name}: {caption(view.record, view.stage)}. {CSLS}"))


def _show_target(view: View, source: str, target: str, word: str, k: int) -> None:
    found, name = rank_translations(view, [word], source, target, k), plain(language_name(target))
    if view.aligned(source, target):
        st.caption(name)
        with st.container(key=f"best-{target}"):
            st.subheader(plain(found["translation"].iloc[0]), anchor=False)
    else:
        st.caption(f":red[{name}: not aligned]")
        st.subheader(":gray[no translation]", anchor=False)
    st.dataframe(
        found[["translation", "score"]],
        hide_index=True,
        column_config={
            "translation": "candidate" if view.aligned(source, target) else "chance match",
            "score": st.column_config.NumberColumn("CSLS", format="%.2f", help=CSLS, width=55),
        },
    )


def _example(view: View, source: str) -> str:
    vocabulary, usual = view.vocabulary(source), EXAMPLES.get(source, "")
    return usual if vocabulary.find(usual) is not None else vocabulary.words[500]
