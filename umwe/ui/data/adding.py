"""The Data page's ways in: files, downloads, and other tools' results."""

import re
import warnings
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

import umwe
from umwe.analysis.cache import in_memory
from umwe.core.config import FEWEST_WORDS, MOST_WORDS, USUAL_WORDS
from umwe.data.bundled import DICTIONARIES, LANGUAGES, bundled_vectors
from umwe.data.files.atomic import digest
from umwe.data.files.tensors import shape_of
from umwe.ui.common.choices import keep, type_text
from umwe.ui.common.columns import show_table
from umwe.ui.common.frame import errors_shown, link_to, progress
from umwe.ui.common.rights import full_rights
from umwe.ui.common.text import plain
from umwe.ui.common.uploads import as_file, choose_file
from umwe.ui.common.verdicts import show_verdicts, warn_of_failures
from umwe.workspace.catalogue import NAMES, download_host, offer
from umwe.workspace.inspection import in_words
from umwe.workspace.library import added, describe_vectors

SIZE = "{:,} words × {}"
FORMATS = """Vectors: fastText's .vec or .bin, word2vec's text or binary, or GloVe; plain, gzipped
or zipped. Dictionaries and similarity sets: text, CSV or .xlsx."""
DICTIONARY_CREDIT = "merged from FreeDict, Wiktionary, Ding, Apertium and others. GPL 3."


def show_library() -> None:
    rows: list[tuple[object, ...]] = []
    for language in LANGUAGES:
        size = SIZE.format(*shape_of(bundled_vectors(language), "vectors"))
        credit = (
            "chiVe, by Works Applications. Apache 2.0" if language == "ja" else "Explosion. CC0"
        )
        rows.append((language, "vectors", size, f"bundled: spaCy's, from {credit}."))
    count = len(list(DICTIONARIES.glob("*.gz")))
    rows.append(
        ("Open dictionaries", "dictionaries", f"{count} files", f"bundled: {DICTIONARY_CREDIT}")
    )
    if full_rights():
        for name in added("vectors"):
            with errors_shown():
                notes = describe_vectors(name)
                size = SIZE.format(notes["words"], notes["dimensions"])
                rows.append((name, "vectors", size, notes["origin"]))
        for kind in ("dictionaries", "similarity"):
            rows += [
                (n, kind, f"{len(list(p.glob('*.txt')))} files", "added")
                for n, p in added(kind).items()
            ]
    st.markdown("**What is here**")
    show_table(pd.DataFrame(rows, columns=["name", "kind", "size", "source"]))


def show_add() -> None:
    with (
        errors_shown(),
        choose_file("Vectors, a dictionary or a similarity set", "data", help=FORMATS) as path,
    ):
        if path:
            _show_file(path)
    show_library()


def _show_file(path: Path) -> None:
    words = st.number_input("Words to read", 1, MOST_WORDS, USUAL_WORDS, 10_000, width=200)
    with st.spinner("Reading"):
        if st.session_state.get("data path"):
            report = umwe.inspect(path, max_vocab=words)
        else:  # An upload is a new file at every run of the page.
            key = "inspected", path.name, digest(path), words
            report = in_memory(key, lambda: umwe.inspect(path, max_vocab=words), lambda _: 2**22)
    st.success("  \n".join(map(plain, in_words(report))))
    if report["kind"] == "vectors":
        _offer_vectors(path, report, words)
        return
    show_table(
        pd.DataFrame((report.get("pairs") or report["scores"])[:1000]).rename(
            columns=lambda n: f"column {n + 1}"
        ),
        height=180,
    )
    named = re.match(r"(\w+)-(\w+)", path.name)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first, second = (
            st.text_input(f"Language of column {n}", named[n] if named else "") for n in (1, 2)
        )
        name = st.text_input(
            "Collection", "mine", help="Type this name wherever a page asks for gold data."
        )
        pressed = st.button("Add", type="primary")
    if pressed:
        umwe.add(name.strip(), path, (first.strip(), second.strip()))
        st.success(plain(f"Added to {name}."))


def _offer_vectors(path: Path, report: dict[str, Any], words: int) -> None:
    if report["words"] < FEWEST_WORDS:
        st.warning(f"Training needs {FEWEST_WORDS:,} words.")
    with ExitStack() as stack:
        counts = None
        if report["alphabetical"]:
            counts = stack.enter_context(
                choose_file("Word counts: a word and its count on each line", "counts")
            )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            usual = re.sub(r"(\.(vec|txt|bin|gz|zip))+$", "", path.name)
            name = st.text_input("Name", re.sub(r"[^\w.-]", "_", usual), width=300)
            pressed = st.button(
                "Add", type="primary", disabled=report["alphabetical"] and not counts
            )
        if pressed:
            with st.spinner("Adding"):
                umwe.add(name.strip(), path, counts=counts, max_vocab=words)
            st.success(plain(f"Added {name}. It is now among the Train page's languages."))


def show_download() -> None:
    for_names, for_words, for_host = st.columns([4, 2, 3])
    with for_names:
        explanation = (
            f"{NAMES}. wiki is fastText on Wikipedia, cc on Common Crawl; LANG is any of their "
            "language codes."
        )
        names = re.findall(
            r"[^\s,]+",
            type_text("What to download", "download", "wiki.nl muse.en-nl", help=explanation),
        )
    words = for_words.number_input("Words of each", FEWEST_WORDS, MOST_WORDS, USUAL_WORDS, 10_000)
    host = for_host.text_input("Host", placeholder=download_host()).strip()
    with errors_shown():
        show_table(
            pd.DataFrame(
                [(n, offer(n).kind, offer(n).licence) for n in names],
                columns=["name", "kind", "source and licence"],
            )
        )
        if st.button(
            "Download", type="primary", icon=":material/cloud_download:", disabled=not names
        ):
            for name in names:
                with progress(plain(f"Downloading {name}")) as show:
                    show(0)
                    umwe.download(name, words, host, show)
                st.success(plain(f"{name} is here, as {offer(name).name}."))
    show_library()


def show_import() -> None:
    st.markdown(
        "Make a run from a **MUSE** or **UMWE** experiment's folder, from vectors that "
        "**VecMap** or **fastText** aligned, or from a run's **zip**. Several MUSE folders make "
        "one pivot or direct run."
    )
    left, right = st.columns(2)
    uploads = left.file_uploader(
        "A run's zip, or aligned vectors named LANG.vec", accept_multiple_files=True
    )
    typed = right.text_area(
        "Or paths on this machine, one a line",
        placeholder="dumped/debug/my-experiment\nde=wiki.de.vec",
        help="LANG=FILE names aligned vectors, or an experiment's own if they have moved.",
    )
    learned = st.text_input(
        "Dictionaries that the tool trained on, if any",
        help="A folder, a file or a collection. Those pairs are left out of tests.",
    )
    lines = [line.strip().strip('"') for line in typed.splitlines() if line.strip()]
    if not st.button("Import", type="primary", disabled=not (uploads or lines)):
        return
    with ExitStack() as stack, st.spinner("Reading, and checking which languages are aligned"):
        uploaded = [stack.enter_context(as_file(upload)) for upload in uploads]
        with warnings.catch_warnings(record=True, action="always", category=UserWarning) as said:
            run = umwe.import_run(
                [*lines, *uploaded], dictionaries=learned.strip().strip('"') or None
            )
    keep("run", run.name)
    st.success(plain(f"Imported as {run.name}."))
    for warning in (w for w in said if w.category is UserWarning):
        st.warning(plain(warning.message))
    show_verdicts(record := run.folder.record())
    warn_of_failures(record, with_advice=True)
    link_to("Translate", "Translate with this run")
