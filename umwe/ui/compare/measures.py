"""The Compare page's measures other than word translation. Each needs gold data of the user's."""

import pandas as pd
import streamlit as st

from umwe.analysis import sheets
from umwe.analysis.comparison.scores import Comparison
from umwe.analysis.evaluation.accuracy import MEASURES
from umwe.analysis.evaluation.sentences import retrieve_sentences
from umwe.analysis.evaluation.similarity import monolingual, similarity_table
from umwe.core.choices import pair_name
from umwe.ui.common.choices import choose_one
from umwe.ui.common.pickers import choose_folder
from umwe.ui.common.rights import full_rights
from umwe.ui.common.uploads import as_file
from umwe.ui.compare.sections import offer_downloads
from umwe.workspace.library import added, locate

LAYOUT = """SRC-TGT-NAME.txt for a pair of languages, and LANG/NAME.txt for one, with two words and
a score on each line. LANG/questions-words.txt holds analogies."""


def show_similarity(comparison: Comparison) -> None:
    usual = next(iter(added("similarity")), "") if full_rights() else ""
    typed = choose_folder("Folder of similarity sets", "similarity", LAYOUT, usual)
    typed = typed or usual
    if not typed:
        st.info(f"Download SemEval-2017 on the Data page, or give a folder with {LAYOUT}")
        return
    folder = locate("similarity", typed)
    with st.spinner("Scoring"):
        across = similarity_table(comparison.views, folder)
    title = "Spearman's correlation with human judgements. A phrase is the mean of its words."
    st.markdown(f"**Across languages** (the paper's Table 2). {title}")
    if across.empty:
        st.info("The folder has no SRC-TGT-NAME.txt for these languages.")
    else:
        rounded = across.round(3).round({"coverage": 1})
        st.dataframe(rounded)
        with st.container(horizontal=True):
            text = rounded.astype(object).fillna("")
            offer_downloads("table-2", rounded, text, sheets.table_notes(comparison, title))
    st.markdown("**Within a language**, before and after alignment")
    name = choose_one("Run", "within", list(comparison.views), width=300)
    with st.spinner("Scoring"):
        st.dataframe(monolingual(comparison.views[name], folder).round(3), hide_index=True)


def show_sentences(comparison: Comparison) -> None:
    pairs = {pair_name(*pair): pair for pair in comparison.shared}
    left, right = st.columns([1, 4])
    with left:
        pair = pairs[choose_one("Languages", "sentences", list(pairs))]
    upload = right.file_uploader(
        "A sentence, a tab and its translation on each line", max_upload_size=10
    )
    if not upload:
        st.info(
            "Upload a parallel file. Each sentence, as the IDF-weighted mean of its words, then "
            "looks for its translation among all the others."
        )
        return
    with as_file(upload) as path:
        views = comparison.views.items()
        scores = {
            name: retrieve_sentences(view, path, *pair, comparison.rule) for name, view in views
        }
    table = pd.DataFrame.from_dict(scores, "index").assign(set=upload.name)
    st.dataframe(table.rename(columns=MEASURES).round(1))
