import streamlit as st

from umwe.analysis.sheets import describe_entries, describe_failures
from umwe.ui.common.choices import choose_section
from umwe.ui.common.frame import page
from umwe.ui.common.text import plain
from umwe.ui.compare.difference import show_difference
from umwe.ui.compare.measures import show_sentences, show_similarity
from umwe.ui.compare.sections import show_cost, show_frequency, show_published, show_table
from umwe.ui.compare.setup import choose_comparison

SECTIONS = {
    "Table": show_table,
    "Difference": show_difference,
    "Frequency": show_frequency,
    "Cost": show_cost,
    "Similarity": show_similarity,
    "Sentences": show_sentences,
    "Published": lambda _: show_published(),
}

with page("Compare") as selection:
    comparison = choose_comparison(selection)
    if comparison is None:
        st.info("Choose at least one finished run, and a finish that it has.")
        st.stop()
    if caveats := comparison.caveats():
        st.info("  \n".join(map(plain, caveats)), icon=":material/info:")
    for failure in describe_failures(comparison):
        st.error(plain(failure))

    section = choose_section(list(SECTIONS))
    SECTIONS[section](comparison)
    if section != "Published":
        about = [*describe_entries(comparison), f"Dictionary: {comparison.gold.name}."]
        st.caption("  \n".join(map(plain, about)))
