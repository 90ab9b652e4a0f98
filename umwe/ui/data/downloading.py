"""The Data page's middle steps for a language that is picked by name, and downloaded."""

import streamlit as st

import umwe
from umwe.core.settings.config import FEWEST_WORDS, MOST_WORDS, USUAL_WORDS
from umwe.data.languages import all_languages, language_name
from umwe.ui.common.choices import keep, recall
from umwe.ui.common.frame import progress
from umwe.ui.common.text import plain
from umwe.ui.data.doors import finish, widget_key
from umwe.ui.data.steps import (
    Receipt,
    Steps,
    keep_receipt,
    listed_code,
    listed_name,
    noting_warnings,
    offer_for_aligning,
)
from umwe.workspace.catalogue import Offer, offer
from umwe.workspace.inspection import in_words
from umwe.workspace.library import describe_vectors

TEST_DATA = {
    "muse": "MUSE's dictionaries for the paper's six languages",
    "semeval": "SemEval-2017's similarity sets",
}


def show_download(steps: Steps) -> bool:
    """Draw the list of languages, and the chosen one's download. Return whether one is chosen."""
    names = [*(language.code for language in all_languages()), *TEST_DATA]
    linked = recall("download")
    chosen = steps.language.selectbox(
        "Language",
        names,
        names.index(linked) if linked in names else None,
        format_func=lambda name: TEST_DATA.get(name) or listed_name(name),
        key=widget_key("download"),
        placeholder="Type or choose a name",
        accept_new_options=True,
        help="It also takes what `umwe download` takes, such as wiki.nl or muse.en-nl.",
    )
    if not chosen:
        return False
    with steps.language:
        chosen = listed_code(chosen) or chosen
    offered, words = offer(chosen), None
    if offered.kind == "vectors":
        usual = offered.usual_words or USUAL_WORDS
        words = steps.language.number_input(
            "Most frequent words to fetch", FEWEST_WORDS, MOST_WORDS, usual, 10_000
        )
    title = language_name(offered.language) if words else offered.name
    pressed = st.button(plain(f"Download {title}"), type="primary", icon=":material/download:")
    place = st.container()
    st.caption(plain(offered.licence))
    if offered.dictionary:
        st.caption(plain(f"With a dictionary to test on, from {offered.dictionary.licence}"))
    if pressed:
        with place, progress(plain(f"Downloading {title}")) as show, noting_warnings() as notes:
            show(0)
            umwe.download(chosen, words, on_progress=show)
        keep_receipt(Receipt(title, f"Downloaded {title}.", [*_described(offered), *notes]))
        if words:
            offer_for_aligning([offered.name])
        keep("download", None)
        finish()
        st.rerun()
    return True


def _described(offered: Offer) -> list[str]:
    if offered.kind != "vectors":
        return [offered.licence]
    return in_words({"kind": "vectors"} | describe_vectors(offered.name))
