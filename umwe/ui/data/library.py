"""The Data page's library: the user's runs, vectors and word lists, to rename, share or remove."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from umwe.core.errors import InputError
from umwe.data.bundled import DEMO_RUNS, DICTIONARIES, LANGUAGES, bundled_vectors
from umwe.data.dictionaries.collection import data_files
from umwe.data.files.tensors import shape_of
from umwe.data.formats import Kind
from umwe.data.languages import language_name
from umwe.runs import managing
from umwe.runs.examples import examples_notice
from umwe.runs.folder import RunFolder
from umwe.runs.integrity import check_maps
from umwe.ui.common.choices import keep, recall, type_text
from umwe.ui.common.frame import card, dead_end, errors_shown, headline, link_to
from umwe.ui.common.runs import run_summary
from umwe.ui.common.selection import Selection, visible_dictionaries
from umwe.ui.common.tables import show_table
from umwe.ui.common.text import bold, counted, join_with_and, plain
from umwe.workspace import library

MOST_ROWS = 10
MOST_FILES_NAMED = 6
SIZE = "{:,} words × {}"
KINDS: dict[Kind, str] = {
    "vectors": "Vectors",
    "dictionaries": "Word lists",
    "similarity": "Similarity sets",
}
NOUNS: dict[Kind, str] = {
    "vectors": "vector file",
    "dictionaries": "word list collection",
    "similarity": "similarity collection",
}
WHOLE = "the whole collection"


def show_library(selection: Selection, heading: DeltaGenerator) -> None:
    """List everything of the user's own, each with what can be done with it."""
    runs = _own_runs(selection)
    kept = {kind: library.added(kind) for kind in KINDS}
    counts = {"run": len(runs)} | {NOUNS[kind]: len(names) for kind, names in kept.items()}
    owned = [bold(counted(count, noun)) for noun, count in counts.items() if count]
    with heading:
        finding = f"You have {join_with_and(owned)}. Visitors see only what you share."
        headline("Your library", finding if owned else "")
    if not owned:
        with dead_end("You have not added or trained anything yet.", "library"):
            link_to("Data", "Bring your own", section="Bring your own")
    is_long = max(counts.values()) > MOST_ROWS
    wanted = type_text("Find by name", "find", width=300) if is_long else ""
    shared = {run.path for run in managing.shared_runs()}
    with _listed("Runs", list(runs), wanted) as names:
        for name in names:
            _show_run(name, runs[name], runs[name].path in shared)
    for kind, paths in kept.items():
        with _listed(KINDS[kind], list(paths), wanted) as names:
            for name in names:
                _show_added(kind, name, paths[name])
    with st.expander("What comes with umwe"):
        _show_bundled()


def show_what_is_shared(selection: Selection) -> None:
    """Tell a visitor what they can use here."""
    headline("What is here", "Only the app's owner can add or export data. You can use all this.")
    runs = _own_runs(selection)
    with _listed("Runs", list(runs), "") as names:
        for name in names:
            with _row(name, run_summary(runs[name])):
                link_to("Home", "Open", run=name)
    collections = visible_dictionaries()
    with _listed(KINDS["dictionaries"], list(collections), "") as names:
        for name in names:
            with _row(name, _describe("dictionaries", name, collections[name])):
                link_to("Errors", "Test with it", dictionaries=name)
    _show_bundled()


def _own_runs(selection: Selection) -> dict[str, RunFolder]:
    return {name: run for name, run in selection.runs.items() if run.path.parent != DEMO_RUNS}


@contextmanager
def _listed(title: str, names: Sequence[str], wanted: str) -> Iterator[list[str]]:
    """Open a card, and yield the names that get a row in it."""
    matching = [name for name in names if wanted.casefold() in name.casefold()]
    with card(f"library-{title}", title, gap="xsmall") if matching else nullcontext():
        yield matching[:MOST_ROWS]
        if len(matching) > MOST_ROWS:
            st.caption(f"And {len(matching) - MOST_ROWS:,} more.")


@contextmanager
def _row(name: str, description: str) -> Iterator[DeltaGenerator]:
    """Draw a thing's name, with the block's controls beside it. Yield the place below them."""
    whole = st.container(gap="xsmall")
    row = whole.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    row.markdown(f"{bold(name)}  \n:gray[:small[{plain(description)}]]", width="stretch")
    with whole, errors_shown(), row:
        yield whole


def _show_run(name: str, run: RunFolder, is_shared: bool) -> None:
    # Keyed by the run's id, so that a late click cannot land on a run that has taken its place.
    key, description, is_whole = str(run.path), run_summary(run), True
    try:
        record = run.record()
        key += record.identity
        if record.state == "finished":
            check_maps(run, record)
    except InputError as error:
        description, is_whole = f"Damaged. {error}", False
    with _row(run.name, description) as below:
        if is_whole:
            _offer_sharing(key, is_shared, lambda on: managing.share(run, on))
            st.button("Export", key=f"export {key}", on_click=_export, args=(name,))
            with below:
                _show_what_visitors_get(run, is_shared, key)
        if managing.is_in_workspace(run):
            _offer_renaming(key, run.name, "run", lambda new: managing.rename(run, new))
            with st.popover("Remove", key=f"removing {key}"):
                _confirm_removal(key, run.name, "run", lambda: managing.delete(run))


def _export(name: str) -> None:
    keep("run", name)
    keep("section", "Export")


def _show_what_visitors_get(run: RunFolder, is_shared: bool, key: str) -> None:
    """Say that sentences go along with a run, and offer the word lists that a shared one needs."""
    if notice := examples_notice(run):
        st.caption(plain(notice))
    if not is_shared:
        return
    fitting = library.covering(list(run.record().inputs), library.added("dictionaries"))
    private = [name for name in fitting if not library.is_shared("dictionaries", name)]
    if fitting and private == fitting:
        with dead_end("Visitors also need a word list, to use Errors and Compare.", key):
            for name in private:
                label = plain(f"Share {name} too")
                arguments = "dictionaries", name
                st.button(label, key=f"{label} {key}", on_click=library.share, args=arguments)


def _show_added(kind: Kind, name: str, path: Path) -> None:
    key, choice = f"{kind} {name}", "dictionaries" if kind == "dictionaries" else ""
    with _row(name, _describe(kind, name, path)):
        if kind == "dictionaries":
            is_shared = library.is_shared(kind, name)
            _offer_sharing(key, is_shared, lambda on: library.share(kind, name, on))
        st.button("Replace", key=f"replace {key}", on_click=_replace, args=(kind, name))
        _offer_renaming(key, name, choice, lambda new: library.rename(kind, name, new))
        files = [file.name for file in data_files(path)]
        with st.popover("Remove", key=f"removing {key} {len(files)}"):
            part = st.selectbox("What", [WHOLE, *files], key=f"part {key}") if files[1:] else WHOLE
            file = None if part == WHOLE else part
            _confirm_removal(key, file or name, choice, lambda: library.remove(kind, name, file))


def _replace(kind: Kind, name: str) -> None:
    """Lead to the first step, where the next file takes this name."""
    keep("replace", name)
    keep("have", "vectors" if kind == "vectors" else "list")
    keep("section", None)
    keep("step", None)


def _describe(kind: Kind, name: str, path: Path) -> str:
    if kind != "vectors":
        files = [file.stem for file in data_files(path)]
        more = len(files) - MOST_FILES_NAMED
        return ", ".join(files[:MOST_FILES_NAMED]) + (f" and {more} more" if more > 0 else "")
    with suppress(InputError):
        notes = library.describe_vectors(name)
        size = SIZE.format(notes["words"], notes["dimensions"])
        return f"{language_name(library.added_language(name))} · {size} · {notes['origin']}"
    return "Damaged. Replace or remove it."


def _offer_sharing(key: str, is_shared: bool, share: Callable[[bool], None]) -> None:
    key = f"sharing {key}"
    st.session_state[key] = is_shared

    def change() -> None:
        with errors_shown():
            share(st.session_state[key])

    st.toggle("Shared", key=key, on_change=change)


def _offer_renaming(key: str, name: str, choice: str, rename: Callable[[str], object]) -> None:
    """Draw the Rename control. If the selection's `choice` holds the name, it follows."""
    with st.popover("Rename", key=f"renaming {key}"), st.form(f"rename {key}", border=False):
        new_name = st.text_input("New name", name).strip()
        if st.form_submit_button("Save the name", type="primary") and new_name != name:
            with errors_shown():
                rename(new_name)
                if recall(choice) == name:
                    keep(choice, new_name)
                st.rerun()


def _confirm_removal(key: str, name: str, choice: str, remove: Callable[[], None]) -> None:
    """Ask before removing. If the selection's `choice` holds the name, it is forgotten."""
    st.markdown(f"Remove {bold(name)}? This cannot be undone.")
    if st.button("Remove it for good", type="primary", key=f"remove {key}"):
        with errors_shown():
            remove()
            if recall(choice) == name:
                keep(choice, None)
            st.rerun()


def _show_bundled() -> None:
    rows = []
    for language in LANGUAGES:
        size = SIZE.format(*shape_of(bundled_vectors(language), "vectors"))
        credit = (
            "chiVe, by Works Applications. Apache 2.0" if language == "ja" else "Explosion. CC0"
        )
        rows.append((language_name(language), size, f"spaCy's vectors, from {credit}."))
    credit = "Merged from FreeDict, Wiktionary, Ding, Apertium and others. GPL 3."
    rows.append(("Open dictionaries", f"{len(list(DICTIONARIES.glob('*.gz')))} files", credit))
    show_table(pd.DataFrame(rows, columns=["name", "size", "source and licence"]))
