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
from umwe.data.languages import language_name
from umwe.runs.folder import ACTIVE
from umwe.runs.starting.plan import Plan, make_plan
from umwe.runs.status import not_aligned
from umwe.ui.common.choices import choose_many, keep
from umwe.ui.common.frame import link_to, progress
from umwe.ui.common.runs import run_label
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import ACCURACY, bold, list_languages, plain
from umwe.ui.components import add_style
from umwe.ui.data.steps import OWN, Receipt, as_lines, keep_receipt, last_receipt, noting_warnings
from umwe.ui.home.translations import MOST_LANGUAGES as MOST_ON_HOME
from umwe.ui.train.launcher import launch, warm_up
from umwe.ui.train.outcome import show_finding, show_next_step, show_result
from umwe.ui.train.stage import show_stage
from umwe.workspace.library import added, added_language, covering, describe_vectors


def show_aligning(selection: Selection) -> None:
    """Draw the languages to choose from, and the buttons that align them."""
    receipt = last_receipt()
    if receipt and receipt.pair:
        _show_scores(selection, receipt.pair)
    elif not added("vectors"):
        st.caption("One button trains a run here, and you watch the languages find each other.")
        return
    action = st.container(gap="xsmall")
    chosen = _choose_languages()
    sources = _sources(chosen)
    with action:
        _offer_to_start(selection, sources)
    if receipt:
        warm_up()


def choose_for_pair(pair: Pair) -> None:
    """Choose a word list's two languages, from the user's own vectors where there are any."""
    choices = _choices()
    found = (next((x for x in choices if same_language(_language(x), y)), "") for y in pair)
    keep("align", "|".join(found))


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
    return [*(OWN + name for name in added("vectors")), *LANGUAGES]


def _language(choice: str) -> str:
    return added_language(choice[1:]) if choice.startswith(OWN) else choice


def _choose_languages() -> list[str]:
    def label(choice: str) -> str:
        name = language_name(_language(choice))
        return plain(f"{name} ({choice[1:]})" if choice.startswith(OWN) else name)

    more = {"selection_mode": "multi", "format_func": label, "wrap": True}
    return choose_many(
        "Yours, and the bundled languages", "align", _choices(), [], st.pills, **more
    )


def _sources(chosen: Sequence[str]) -> dict[str, Path | None]:
    """Name each choice's language for a run. A second one of a language gets a number."""
    if len(chosen) == 1:  # A language alone is aligned with a bundled one.
        chosen = ["de" if _language(chosen[0]) == "en" else "en", *chosen]
    sources: dict[str, Path | None] = {}
    for choice in sorted(chosen, key=lambda choice: choice.startswith(OWN)):
        language = _language(choice)
        names = [language, *(f"{language}_{n}" for n in range(2, len(chosen) + 1))]
        free = next(name for name in names if name not in sources)
        sources[free] = added("vectors")[choice[1:]] if choice.startswith(OWN) else None
    return sources


def _offer_to_start(selection: Selection, sources: dict[str, Path | None]) -> None:
    if not sources:
        st.button("Align", disabled=True, help="Choose languages below.")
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
    return name if st.checkbox(plain(f"Learn from the word list {name}"), help=purpose) else None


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
    lines = [
        f"{plain(' to '.join(map(language_name, split_pair(str(name)))))}: "
        f"**{row['p1']:.0f}%** of {row['queries']:,} words"
        for name, row in scores.iterrows()
        if all(map(is_in_pair, split_pair(str(name))))
    ]
    name = bold(run_label(selection.run))
    if not lines:
        st.markdown(f"{name} has no words of this list to be tested on.")
        return
    st.markdown("  \n".join([f"{name} on this list, in {ACCURACY}:", *lines]))
    link_to("Errors", "Read its errors")
