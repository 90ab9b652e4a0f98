"""Compare's section with the paper's two tables: measured here, beside the published figures."""

from collections.abc import Mapping
from itertools import permutations
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.analysis.comparison.scores import Comparison
from umwe.analysis.comparison.tables import as_text, latex_table, marked_table, table_notes
from umwe.analysis.evaluation.accuracy import MEASURES
from umwe.analysis.evaluation.similarity import monolingual, similarity_table
from umwe.core.choices import pair_name
from umwe.core.settings.methods import METHODS
from umwe.data import published
from umwe.data.bundled import PAPER_LANGUAGES
from umwe.ui.common.choices import choose_one, choose_section
from umwe.ui.common.downloads import offer_file, offer_table
from umwe.ui.common.frame import card, dead_end, headline, link_to
from umwe.ui.common.pickers import choose_folder
from umwe.ui.common.rights import full_rights
from umwe.ui.common.tables import show_table
from umwe.ui.compare.rivals import Rivals, entry_titles
from umwe.ui.compare.scoring import describe
from umwe.workspace.library import added, locate

TRANSLATION, SIMILARITY = "Table 1: translation", "Table 2: similarity"
HEIGHT = 388
MEASURES_HELP = """**P@k**: the percentage of test words with a right translation among the first k
candidates. **MRR@10**: the mean of 1/rank, as a percentage; 0 beyond rank 10."""
LAYOUT = """SRC-TGT-NAME.txt for a pair of languages, and LANG/NAME.txt for one, with two words and
a score on each line. LANG/questions-words.txt holds analogies."""
SPEARMAN = "Spearman's correlation with human judgements. A phrase is the mean of its words."


def show_tables(rivals: Rivals, heading: DeltaGenerator) -> None:
    """Draw one of the two tables for the compared runs, and beside it the paper's own."""
    with heading:
        headline("The paper's tables")
    with st.container(key="finding"):
        st.markdown(
            "Yours, beside the published ones. Those used other vectors, with 200,000 candidates: "
            "**compare the order of the methods, not the numbers.**"
        )
    comparison = rivals.compare()
    if comparison is None:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        table = choose_section([TRANSLATION, SIMILARITY], "table")
        rivals.show_picker()
    for_own, for_published = st.columns([5, 3])
    with for_own, card("measured"):
        (_show_translation if table == TRANSLATION else _show_similarity)(comparison)
    with for_published, card("published"):
        st.container(key="published-title").markdown("**Published**, and not measured here")
        if table == TRANSLATION:
            costs = dict(zip(published.COST_COLUMNS, zip(*published.COST.values())))
            rows = {"overall": costs.pop("mean_p1")} | costs
            pairs = [pair_name(*pair) for pair in permutations(PAPER_LANGUAGES, 2)]
            rows |= {pair: published.TRANSLATION[pair] for pair in pairs}
            _show_published(rows, published.TRANSLATION_COLUMNS, 1)
            st.caption(f"{published.CITATION}. Direct pt-es is known only to the whole number.")
        else:
            _show_published(published.SIMILARITY, published.SIMILARITY_COLUMNS, 3)
            st.caption(f"{published.CITATION}, on SemEval-2017.")


def _show_translation(comparison: Comparison) -> None:
    top = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    with top:
        st.markdown("**Measured here**", width="stretch", help=MEASURES_HELP)
        more: dict[str, Any] = {
            "format_func": MEASURES.get,
            "label_visibility": "collapsed",
            "width": 120,
        }
        measure = choose_one("Measure", "measure", list(MEASURES), **more)
    notes = describe(comparison, MEASURES[measure])
    table = marked_table(comparison, measure)
    # The means by language go last, so that each pair stands beside its published row.
    means = [name for name in table.index if "xx" in name.split("-")]
    table = _titled(comparison, pd.concat([table.drop(index=means), table.loc[means]]))
    _show_text(table)
    with top:
        offer_table(table, "table-1", notes)
        offer_file(
            "LaTeX",
            "table-1.tex",
            lambda: latex_table(comparison, comparison.table(measure), notes[0]),
        )
    st.caption(
        "Coverage is the percentage of the dictionary's words that can be tested. At the end, "
        "en-xx is the mean from one language, and xx-en into one. A group is its mean ± SD; "
        "✗ did not align."
    )


def _show_similarity(comparison: Comparison) -> None:
    top = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    top.markdown("**Measured here**", width="stretch", help=SPEARMAN)
    usual = next(iter(added("similarity")), "") if full_rights() else ""
    body = st.container()
    name = choose_folder("Or a folder of similarity sets", "similarity", LAYOUT, usual) or usual
    with body, st.spinner("Scoring"):
        across = similarity_table(comparison.views, locate("similarity", name)) if name else None
        if across is None or across.empty:
            message = "This table needs word pairs that people have rated, in two of the languages."
            with dead_end(message, "similarity"):
                link_to("Data", "Download SemEval-2017", have="language", download="semeval")
        else:
            scores = comparison.by_entry(across)
            table = _titled(comparison, as_text(comparison, scores, 3))
            _show_text(table)
            with top:
                offer_table(table, "table-2", table_notes(comparison, SPEARMAN))
                offer_file(
                    "LaTeX", "table-2.tex", lambda: latex_table(comparison, scores, SPEARMAN, 3)
                )
    within = st.expander("Within each language", key="within", on_change="rerun") if name else None
    if within and within.open:
        with within, st.spinner("Scoring"):
            first = next(iter(comparison.views.values()))
            show_table(monolingual(first, locate("similarity", name)).round(3))


def _show_published(rows: Mapping[str, tuple[float, ...]], columns: list[str], digits: int) -> None:
    """Show the published methods first, in the order in which the measured ones are listed."""
    table = pd.DataFrame(list(rows.values()), list(rows), columns).rename_axis("pair")
    labels = {name: entry.label for name, entry in METHODS.items() if name in table}
    order = [*labels, *(name for name in columns if name not in labels)]
    text = table[order].map(lambda number: f"{number:.{digits}f}")
    counts = text.index.isin(published.COST_COLUMNS)
    text[counts] = table[order][counts].map("{:.0f}".format)
    _show_text(text.rename(columns=labels).reset_index())


def _titled(comparison: Comparison, table: pd.DataFrame) -> pd.DataFrame:
    """Head each entry's column with its method too, as the published columns are."""
    titles = entry_titles(comparison).items()
    headings = {entry: f"{title} ({entry})" for entry, title in titles if title != entry}
    return table.rename(columns=headings).reset_index()


def _show_text(table: pd.DataFrame) -> None:
    numbers = {name: st.column_config.TextColumn(alignment="right") for name in table.columns[1:]}
    show_table(table, numbers, height=min(HEIGHT, 38 + 35 * len(table)))
