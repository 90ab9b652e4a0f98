"""Saying which languages aligned, the same way on every page."""

import streamlit as st

from umwe.analysis.view import View
from umwe.core.verdict import ALIGNED_MARGIN
from umwe.data.dictionaries.collection import Gold
from umwe.data.languages import language_name
from umwe.runs.record import Record
from umwe.runs.status import advice, caption, not_aligned
from umwe.ui.common.text import plain


def show_verdicts(record: Record) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for language, verdict in record.languages.items():
            name = plain(language_name(language))
            evidence = (
                f"It {verdict.describe()}. "
                f"Its matches among unseen words beat chance by {verdict.margin:.2f} in cosine; "
                f"{ALIGNED_MARGIN} is needed. No dictionary is used for this."
            )
            if not verdict.aligned:
                st.badge(
                    f"{name} did not align", icon=":material/close:", color="red", help=evidence
                )
            else:
                label = f"{name} {'rescued' if verdict.rescued else 'aligned'}"
                st.badge(label, icon=":material/check:", color="green", help=evidence)
        if record.supervision != "unsupervised":
            st.badge(record.supervision, color="orange")


def warn_of_failures(record: Record, with_advice: bool = False) -> None:
    if failed := not_aligned(record):
        names = plain(", ".join(map(language_name, failed)))
        tips = "".join(f"\n- {plain(tip)}" for tip in advice(record)) if with_advice else ""
        st.error(f"**Did not align: {names}.** Translations there are not to be trusted.{tips}")


def show_caption(view: View, gold: Gold | None = None, more: str = "") -> None:
    """Every figure names its run's preset and finish, and any dictionary behind it."""
    st.caption(plain(f"{name_view(view)}.{f' Dictionary: {gold.name}.' if gold else ''} {more}"))


def name_view(view: View) -> str:
    return f"{view.folder.name}: {caption(view.record, view.stage)}"
