"""Says how well each language aligned, and by what means, the same way on every page."""

from itertools import combinations

import streamlit as st

from umwe.core.assessment.quality import Quality
from umwe.core.choices import split_pair
from umwe.data.languages import language_name
from umwe.runs.record import Record
from umwe.runs.status import advice, not_aligned
from umwe.ui.common.text import bold, describe_pair, list_languages, plain

GRADE_COLOURS = {"strong": "green", "fair": "blue", "weak": "orange"}


def typical_quality(record: Record, language: str | None = None) -> Quality | None:
    """Return the expected accuracy of a run's median aligned pair, or of one language's."""
    pairs = [pair for pair in combinations(record.inputs, 2) if language in (None, *pair)]
    qualities = filter(None, (record.quality(*pair) for pair in pairs))
    ranked = sorted(qualities, key=lambda quality: quality.p1)
    return ranked[(len(ranked) - 1) // 2] if ranked else None


def expectation(record: Record) -> str:
    """Say what share of the translations should be right, and name the languages below that."""
    usual = typical_quality(record)
    if usual is None:
        return ""
    qualities = {language: typical_quality(record, language) for language in record.inputs}
    weaker = [language for language, own in qualities.items() if own and own.p1 < usual.low]
    but = f", fewer in {plain(list_languages(weaker))}" if weaker else ""
    return f"Expect {usual.low} to {usual.high}% right{but}."


def show_verdicts(record: Record) -> None:
    """List each language with its grade, the accuracy to expect, and how it aligned or why not."""
    rows = ["| Language | Grade | Expected top-1 accuracy | How |", "|---|---|---|---|"]
    for language, verdict in record.languages.items():
        grade, expected = ":red-badge[failed]", "chance"
        if quality := typical_quality(record, language):
            grade = f":{GRADE_COLOURS[quality.grade]}-badge[{quality.grade}]"
            expected = f"{quality.low} to {quality.high}%"
        cells = bold(language_name(language)), grade, expected, verdict.describe()
        rows.append(f"| {' | '.join(cells)} |")
    st.markdown("\n".join(rows))
    for name, result in record.cross_validation.items():
        direction = describe_pair(split_pair(name))
        st.markdown(f"{bold(direction)}: {plain(result.describe())}")
    basis = "your word list" if record.cross_validation else "no dictionary"
    st.caption(f"Estimated with {basis}, for each language's median pair.")


def warn_of_failures(record: Record, with_advice: bool = False) -> None:
    """Name the languages that did not align, if there are any."""
    if failed := not_aligned(record):
        names = plain(list_languages(failed))
        tips = "".join(f"\n- {plain(tip)}" for tip in advice(record)) if with_advice else ""
        st.error(f"**Did not align: {names}.** Translations there are not to be trusted.{tips}")
