"""The Errors page's summaries."""

import streamlit as st

from umwe.analysis.errors.report import Errors
from umwe.analysis.evaluation.isomorphism import difficulty
from umwe.analysis.sheets import to_csv
from umwe.core.choices import split_pair
from umwe.figures.style import colour, figure
from umwe.figures.text import for_plot
from umwe.ui.common.choices import choose_number, choose_one
from umwe.ui.common.columns import show_table
from umwe.ui.common.frame import progress
from umwe.ui.common.plots import show
from umwe.ui.common.rights import full_rights
from umwe.ui.common.saving import offer_file
from umwe.ui.common.text import plain

PERCENT = st.column_config.NumberColumn(format="%.1f%%")
MEASURES = {
    "eigenvector_distance": "**Eigenvector similarity** compares the spectra of the two languages' "
    "nearest-neighbour graphs, on 1,000 frequent words. It is a distance: lower is more alike.",
    "relational_similarity": "**Relational similarity** correlates the cosines among 1,000 words "
    "with those among their gold translations. Higher is more alike.",
}


def show_scores(errors: Errors) -> None:
    scores, words = errors.scores(), errors.words
    marked = words["in_fact_right"].sum()
    adjusted = (
        f" · adjusted **{scores['adjusted_p1']:.2f}** ({marked} marked right)" if marked else ""
    )
    st.markdown(
        f"P@1 **{scores['p1']:.2f}**{adjusted} · {(~words['right']).sum():,} errors in "
        f"{len(words):,} words",
        width="content",
    )


def show_paper_table(errors: Errors) -> None:
    names = {"cause": "the rules' causes", "category": "your categories"}
    by = choose_one(
        "Count by", "count_by", list(names), None, st.radio, format_func=names.get, horizontal=True
    )
    if (table := errors.summary(by)).empty:
        st.info(
            "No error has one yet. Give some a category in the Words tab, best from a "
            "random sample."
        )
        return
    show_table(table.reset_index(), dict.fromkeys(["share", "low", "high"], PERCENT))
    with st.container(horizontal=True):
        offer_file("CSV", "errors.csv", lambda: errors.to_csv(by))
        offer_file("LaTeX", "errors.tex", lambda: errors.to_latex(by))
    st.caption(plain(" ".join(errors.notes(by)[2:])))


def show_labels(errors: Errors) -> None:
    if (labels := errors.labels()).empty:
        st.info("Nothing is labelled yet. Click an error in the Words tab.")
        return
    show_table(labels)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        offer_file("Export the labels", "labels.csv", lambda: to_csv(labels))
        seed = choose_number("The sample's seed", "seed", 0, 10**6, 0, st.number_input, width=160)
    if found := errors.estimate(len(errors.words), seed):
        st.markdown(
            f"You labelled the first {found.labelled} errors of this random sample. If the rest "
            f"are like them, P@1 over these words is **{found.p1:.1f}** (95% interval "
            f"{found.low:.1f} to {found.high:.1f})."
        )
    else:
        st.caption(
            "Label a random sample from its first error on, and an estimate of the true P@1 "
            "appears here."
        )
    if not full_rights():
        st.warning("Your labels last until you close or reload this tab. Export them to keep them.")


def show_hubs(errors: Errors) -> None:
    st.markdown(
        "A **hub** is the first choice of many source words. These are the worst, with the test "
        "words that they drew."
    )
    show_table(errors.hubs(), {"attracts": "first choice of", "words": "test words"})


def show_everywhere(errors: Errors) -> None:
    with progress("Examining every pair. The results are kept, so this happens once."):
        table = Errors(errors.view, errors.gold, None, errors.store).everywhere()
    st.markdown(
        "Words that fail into **every language** that they were tested in. The word's own vector "
        "is often at fault."
    )
    if table.empty:
        st.info("There are none. It takes dictionaries from one language into two others.")
    else:
        show_table(table)
        offer_file("CSV", "failing-everywhere.csv", lambda: to_csv(table))


def show_unknown(errors: Errors) -> None:
    if (table := errors.unknown()).empty:
        st.info(
            "Every test word is in the vocabularies. The bundled dictionaries were cut to the "
            "bundled words."
        )
        return
    st.markdown(
        f"**{len(table):,} test words** are not scored, because they or all their translations "
        "are out of vocabulary."
    )
    show_table(table)
    offer_file("CSV", "unknown-words.csv", lambda: to_csv(table))


def show_difficulty(errors: Errors) -> None:
    with progress("Measuring each pair"):
        table = difficulty(errors.view, errors.gold)
    inks = [colour(split_pair(name)[0], errors.view.languages) for name in table.index]
    for column, (measure, explanation) in zip(st.columns(2, gap="medium"), MEASURES.items()):
        points = {
            "x": table[measure],
            "y": table["p1"],
            "mode": "markers",
            "text": [for_plot(name) for name in table.index],
            "marker": {
                "size": 11,
                "color": inks,
                "symbol": table["aligned"].map({True: "circle", False: "x"}),
            },
            "hovertemplate": "%{text}: %{x:.3~r}, P@1 %{y:.1f}<extra></extra>",
        }
        with column:
            st.markdown(explanation)
            show(
                figure(
                    [points],
                    300,
                    xaxis={"title": measure.replace("_", " ")},
                    yaxis={"title": "P@1"},
                ),
                measure,
            )
            if len(table) > 3:
                st.caption(
                    "Spearman's correlation with P@1: "
                    f"{table[[measure, 'p1']].corr('spearman').iloc[0, 1]:+.2f}. A pair has its "
                    "source's colour."
                )
    show_table(table.reset_index().round(2))
