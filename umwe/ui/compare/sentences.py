"""Compare's section on finding whole sentences' translations in a parallel file."""

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.analysis.comparison.entries import gather_entries
from umwe.analysis.comparison.scores import label_views
from umwe.analysis.evaluation.accuracy import MEASURES
from umwe.analysis.evaluation.sentences import retrieve_sentences
from umwe.ui.common.downloads import offer_table
from umwe.ui.common.frame import card, headline
from umwe.ui.common.rights import upload_limit
from umwe.ui.common.tables import show_table
from umwe.ui.common.uploads import as_file
from umwe.ui.compare.rivals import Rivals
from umwe.ui.translate.pair import choose_pair


def show_sentences(rivals: Rivals, heading: DeltaGenerator) -> None:
    """Ask for a parallel file, and score how well each entry pairs up its sentences."""
    selection = rivals.selection
    with heading:
        headline("Can it find a sentence's translation?")
    with st.container(key="finding"):
        st.markdown(
            "Give a file of translated sentences. Each, as the mean of its words with rare ones "
            "weighted up, then looks for its translation among all the others."
        )
    with card("sentences"):
        choose_pair(selection)
        label = "A sentence, a tab and its translation on each line"
        upload = st.file_uploader(label, max_upload_size=upload_limit())
        if not upload:
            return
        pair = selection.pair
        views = label_views([view for view in rivals.views() if set(pair) <= set(view.languages)])
        with as_file(upload) as path, st.spinner("Scoring"):
            scores = pd.DataFrame(
                [retrieve_sentences(v, path, *pair, selection.retrieval) for v in views.values()],
                list(views),
            )
        entries = gather_entries(views)
        table = pd.DataFrame([_summary(scores.loc[runs]) for runs in entries.values()])
        table.insert(0, "run", list(entries))
        show_table(table)
        offer_table(table, "sentences", [f"Sentences of {upload.name}.", *selection.description])


def _summary(seeds: pd.DataFrame) -> dict[str, object]:
    """Write each measure of an entry's runs as their mean, with the SD if there are several."""
    row: dict[str, object] = {}
    for measure, heading in (MEASURES | {"coverage": "coverage"}).items():
        spread = f" ± {seeds[measure].std():.1f}" if len(seeds) > 1 else ""
        row[heading] = f"{seeds[measure].mean():.1f}{spread}"
    return row | {"sentences": seeds["queries"].min()}
