"""The Translate page for one word, and for an analogy."""

from typing import cast, get_args

import pandas as pd
import streamlit as st

from umwe.analysis.indexes import LARGE_WORDS
from umwe.analysis.translation.confidence import PROBABLY
from umwe.analysis.translation.lookup import analogy, neighbours
from umwe.analysis.translation.ranking import mark_gold
from umwe.analysis.view import View
from umwe.core.choices import Pair, Retrieval
from umwe.data.dictionaries.collection import Gold
from umwe.data.languages import language_name
from umwe.ui.common.choices import choose_flag, choose_one, type_text
from umwe.ui.common.columns import show_table
from umwe.ui.common.runs import finished_runs
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import plain
from umwe.ui.common.verdicts import show_caption, warn_of_failures
from umwe.ui.translate.candidates import (
    candidates,
    choose_word,
    example,
    is_known,
    offer_spellings,
    show_candidates,
)

CANDIDATES = 8
SHOWN = [
    "translation",
    "confidence",
    "csls",
    "cosine",
    "frequency_rank",
    "in_gold",
    "comes_back",
    "back",
]
NEIGHBOURS = "its own neighbours"
ROYAL = {
    "en": ("king", "man", "woman"),
    "de": ("könig", "mann", "frau"),
    "fr": ("roi", "homme", "femme"),
}
ROYAL |= {
    "es": ("rey", "hombre", "mujer"),
    "it": ("re", "uomo", "donna"),
    "pt": ("rei", "homem", "mulher"),
}


def show_word(view: View, source: str, target: str, gold: Gold) -> None:
    for_word, for_spellings, for_beside = st.columns([3, 6.8, 2.2], vertical_alignment="bottom")
    with for_word:
        word = choose_word(view, source)
    with for_spellings:
        offer_spellings(view, source, word)
    rule = Selection().retrieval
    with for_beside:
        runs = {
            n: r
            for n, r in finished_runs().items()
            if r.path != view.folder.path and {source, target} <= set(r.record().inputs)
        }
        rules = {f"by {other}": other for other in get_args(Retrieval) if other != rule}
        beside = choose_one(
            "Beside it",
            "beside",
            [NEIGHBOURS, *rules, *runs],
            help="Another rule or run, to see what moves.",
        )
    if not is_known(view, source, word):
        return
    targets = [language for language in view.languages if language != source]
    heavy = sum(view.record.inputs[x].words for x in targets) > 5 * LARGE_WORDS and len(targets) > 1
    if heavy and not choose_flag("Into all languages at once", "all"):
        targets = [target]
    with st.spinner("Mapping the vocabularies"):
        show_candidates(view, source, word, dict.fromkeys(targets, 3) | {target: CANDIDATES}, rule)

    found = _candidates(view, word, (source, target), rule, gold)
    left, right = st.columns([3, 1] if beside == NEIGHBOURS else 2)
    with left:
        st.markdown(f"**{plain(language_name(target))} candidates**, by {rule}")
        if found["absent"].max() > PROBABLY:
            count = view.record.inputs[target].words
            st.warning(
                plain(
                    f"The right word is probably not among this run's {count:,} "
                    f"{language_name(target)} words."
                )
            )
        elif found["other_form"][0] and not found["comes_back"].any():
            best = found.iloc[0]
            st.warning(
                plain(
                    f"The exact word is probably not in the vocabulary: {best['translation']} "
                    f"goes back to {best['back']}, and no candidate goes back to {word}."
                )
            )
        show_table(found[SHOWN if beside == NEIGHBOURS else SHOWN[:-1]])
        show_caption(view, gold)
    with right:
        if beside == NEIGHBOURS:
            st.markdown(f"**Its {plain(language_name(source))} neighbours**")
            with st.spinner("Searching"):
                show_table(neighbours(view, word, source, CANDIDATES)[["word", "cosine"]])
        else:
            other = View(runs[beside]) if beside in runs else view
            st.markdown(f"**{plain(beside)}**")
            if is_known(other, source, word):
                _show_moves(
                    found,
                    _candidates(
                        other,
                        word,
                        (source, target),
                        cast(Retrieval, rules.get(beside, rule)),
                        gold,
                    ),
                )
                warn_of_failures(other.record)
                show_caption(other, gold)


def show_analogy(view: View, source: str, target: str, gold: Gold) -> None:
    usual = [
        (ROYAL.get(x, [example(view, x)] * 3)[n], x) for n, x in enumerate([source, source, target])
    ]
    terms = []
    for column, label, (word, language) in zip(
        st.columns(3), ("Start from", "minus", "plus"), usual
    ):
        key = label.split()[0].lower()
        for_word, for_language = column.columns([3, 2], vertical_alignment="bottom")
        with for_language:
            language = choose_one(
                "in", f"{key}_in", view.languages, language, format_func=language_name
            )
        with for_word:
            terms.append((type_text(label, key, word, max_chars=200), language))
    if all([is_known(view, language, word) for word, language in terms]):  # noqa: C419 (each one warns)
        found = analogy(view, terms[::2], terms[1:2], target)
        st.subheader(
            plain(f"{terms[0][0]} − {terms[1][0]} + {terms[2][0]} ≈ {found['word'][0]}"),
            anchor=False,
        )
        show_table(found.drop(columns="aligned"), width=500)
        show_caption(
            view, more="The three words, and their own nearest translations, are left out."
        )


def _candidates(view: View, word: str, pair: Pair, rule: Retrieval, gold: Gold) -> pd.DataFrame:
    return mark_gold(view, candidates(view, word, pair, CANDIDATES, rule), *pair, gold)


def _show_moves(before: pd.DataFrame, after: pd.DataFrame) -> None:
    gains = after["translation"].map(before.set_index("translation")["rank"]) - after["rank"]
    moves = gains.map(
        lambda n: "new" if pd.isna(n) else f"{'▲' if n > 0 else '▼'} {abs(n):.0f}" if n else ""
    )
    show_table(after.assign(moved=moves)[["moved", *SHOWN[:-2]]])
