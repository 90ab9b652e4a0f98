"""The Data page's last step: starts a run on the user's languages, and follows it to its end."""

from collections.abc import Callable, Sequence
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.analysis.evaluation.accuracy import score_pairs
from umwe.core.choices import Pair, split_pair
from umwe.core.settings.config import USUAL_WORDS, configure, configure_like
from umwe.data.bundled import LANGUAGES
from umwe.data.dictionaries.names import same_language
from umwe.runs.folder import ACTIVE
from umwe.runs.starting.plan import Plan, make_plan
from umwe.runs.status import not_aligned
from umwe.ui.common.choices import keep
from umwe.ui.common.frame import link_to, progress
from umwe.ui.common.runs import run_label
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import ACCURACY, bold, counted, describe_pair, list_languages, plain
from umwe.ui.components import add_style
from umwe.ui.data.steps import Receipt, as_lines, keep_receipt, last_receipt, noting_warnings
from umwe.ui.home.translations import MOST_LANGUAGES as MOST_ON_HOME
from umwe.ui.train.languages import (
    choose_languages,
    language_of_choice,
    own_choices,
    with_distinct_names,
)
from umwe.ui.train.launcher import launch, warm_up
from umwe.ui.train.outcome import show_finding, show_next_step, show_result
from umwe.ui.train.stage import show_stage
from umwe.workspace.library import added, covering, describe_vectors


def show_aligning(selection: Selection) -> None:
    """Draw the languages to choose from, and the buttons that align them."""
    receipt = last_receipt()
    if receipt and receipt.pair:
        _show_scores(selection, receipt.pair)
    elif not added("vectors"):
        st.caption("One button trains a run here, and you watch the languages find each other.")
        return
    action = st.container(gap="xsmall")
    chosen = choose_languages("Languages to align", "align", _choices(), [])
    sources = _sources(chosen)
    with action:
        _offer_to_start(selection, sources)
    if receipt:
        warm_up()


def choose_for_pair(pair: Pair) -> None:
    """Choose a word list's two languages, from the user's own vectors where there are any."""
    choices = _choices()
    found = [[x for x in choices if same_language(language_of_choice(x), side)] for side in pair]
    keep("align", "|".join(fitting[0] for fitting in found if fitting))


def open_run(name: str, notes: Sequence[str]) -> None:
    """Leave the steps for the stage of a run that has just been started or imported."""
    keep("run", name)
    keep("step", "run")
    keep("align", None)
    keep_receipt(Receipt(name, f"The run {name} is in the library.", notes))
    st.rerun()


def show_run(selection: Selection, heading: DeltaGenerator) -> None:
    """Show the run as it trains and when it has ended, with the ways on from there."""
    add_style("train/page.css")
    with heading:
        show_finding(selection)
    record = selection.record
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if record.state in ACTIVE:
            st.button("Stop", icon=":material/stop:", on_click=selection.run.request_stop)
        elif record.state == "finished" and not not_aligned(record):
            link_to("Translate", "Translate with this run")
            # Home has no room for every language of a large run, so the newest leads there.
            is_large = len(record.inputs) > MOST_ON_HOME
            link_to(
                "Home", "See it on Home", **{"from": selection.languages[-1]} if is_large else {}
            )
        st.button("Add more data", icon=":material/add:", on_click=_return_to_the_steps)
    if (receipt := last_receipt()) and receipt.details:
        st.info(as_lines(receipt.details))
    show_next_step(selection)
    show_stage(selection)
    show_result(selection)


def _return_to_the_steps() -> None:
    keep("step", None)
    keep_receipt(None)


def _choices() -> list[str]:
    return [*own_choices().values(), *LANGUAGES]


def _sources(chosen: Sequence[str]) -> dict[str, Path | None]:
    """Give each choice's vectors under its name in the run, with the bundled languages first."""
    if len(chosen) == 1:  # A language alone is aligned with a bundled one.
        chosen = ["de" if language_of_choice(chosen[0]) == "en" else "en", *chosen]
    named = with_distinct_names(sorted(chosen, key=lambda choice: "=" in choice))
    parts = (choice.partition("=") for choice in named)
    return {language: added("vectors").get(name) for language, _, name in parts}


def _offer_to_start(selection: Selection, sources: dict[str, Path | None]) -> None:
    if not sources:
        st.button("Choose languages to align", disabled=True)
        return
    learned = _choose_word_list(selection, list(sources))
    start = "dictionary" if learned else None
    label = plain(f"Align {list_languages(sources)}")
    if st.button(label, type="primary", icon=":material/play_arrow:"):
        asked = (describe_vectors(path.stem)["asked"] for path in filter(None, sources.values()))
        config = configure(start=start, max_vocab=max(USUAL_WORDS, *asked, 0))
        _start(lambda: make_plan(sources, config, learned))
    record = selection.record
    new = {name: path for name, path in sources.items() if path and name not in record.inputs}
    is_extendable = record.state == "finished" and not (record.imported or not_aligned(record))
    if new and is_extendable:
        label = plain(f"Or add {list_languages(new)} to a copy of {run_label(selection.run)}")
        if st.button(label):
            config = configure_like(record.config, start=start)
            _start(lambda: make_plan(new, config, learned, selection.run))


def _choose_word_list(selection: Selection, languages: list[str]) -> str | None:
    """Offer to learn from a collection that has the languages. Return its name if it is taken."""
    fitting = covering(languages, added("dictionaries"))
    if not fitting:
        return None
    name = selection.dictionary_name if selection.dictionary_name in fitting else fitting[0]
    purpose = "That helps with unlike languages. The run is then weakly supervised."
    return (
        name if st.checkbox(plain(f"Learn from the word lists in “{name}”"), help=purpose) else None
    )


def _start(plan: Callable[[], Plan]) -> None:
    with st.spinner("Starting the trainer"), noting_warnings() as notes:
        run = launch([plan()])
    open_run(run.name, notes)


def _show_scores(selection: Selection, pair: Pair) -> None:
    """Score the chosen run on the word list that was just added, in both directions."""

    def is_in_pair(language: str) -> bool:
        return any(same_language(language, other) for other in pair)

    if selection.record.state != "finished" or sum(map(is_in_pair, selection.languages)) < 2:
        st.markdown(plain(f"Align {list_languages(pair)}, and this list will test the run."))
        return
    with progress("Scoring"):
        scores = score_pairs(selection.view, selection.dictionary, selection.retrieval)
    rows = {split_pair(str(name)): row for name, row in scores.iterrows()}
    tested = {found: row for found, row in rows.items() if all(map(is_in_pair, found))}
    lines = [
        f"{plain(describe_pair(found))}: **{row['p1']:.0f}%** of {counted(row['queries'], 'word')}"
        for found, row in tested.items()
    ]
    name = bold(run_label(selection.run))
    if not lines:
        st.markdown(f"{name} has no words of this list to be tested on.")
        return
    st.markdown("  \n".join([f"{name} on this list, in {ACCURACY}:", *lines]))
    source, target = min(tested, key=lambda found: not same_language(found[0], pair[0]))
    link_to("Errors", "Read its errors", **{"from": source, "to": target})
