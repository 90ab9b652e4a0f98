"""The verbs that bring data into the workspace."""

from os import PathLike
from pathlib import Path
from typing import Any

from umwe.core.choices import Pair, pair_name
from umwe.core.errors import InputError
from umwe.core.progress import Progress, unwatched
from umwe.core.vocabulary import Spelling
from umwe.data.dictionaries.bilingual import read_dictionary
from umwe.data.dictionaries.similarity_sets import read_similarities
from umwe.data.files.atomic import check_absent
from umwe.data.vectors.reader import read_vectors
from umwe.workspace import library
from umwe.workspace.catalogue import download_host, offer
from umwe.workspace.inspection import check_words, kind_of
from umwe.workspace.reading import Counts, load_counts


def download(
    name: str,
    max_vocab: int | None = None,
    host: str | None = None,
    on_progress: Progress = unwatched,
) -> Path:
    """Download vectors, dictionaries or similarity sets into the workspace, and return their path.

    `name` is one that `umwe download` takes: "Hindi", "wiki.nl", "muse.en-nl" or "semeval", say.
    Afterwards the data's name ("cc.hi", "wiki.nl", "muse") stands wherever a file or folder can.
    """
    from umwe.workspace import downloads

    offered = offer(name)
    words = check_words(offered.usual_words if max_vocab is None else max_vocab)
    return downloads.download(offered, download_host(host), words, on_progress)


def add(
    name: str,
    source: Any,
    pair: Pair | None = None,
    counts: Counts = None,
    max_vocab: int | None = None,
) -> Path:
    """Keep vectors under a name, or a `pair`'s dictionary or similarity set in a collection."""
    if isinstance(source, str | PathLike):
        source = library.locate("vectors", source)
    kind = kind_of(source) if isinstance(source, Path) else "vectors"
    if kind == "vectors":
        check_absent(library.place_of(kind, name))
        words = check_words(max_vocab)
        origin = source.name if isinstance(source, Path) else "Python"
        reading = read_vectors(
            source, Spelling(name, True), words, load_counts(counts), Spelling(name)
        )
        return library.add_vectors(name, reading, origin, words)
    if not pair or not all(pair) or pair[0] == pair[1]:
        raise InputError(f"{source.name} is gold data. Name the languages of its two columns.")
    spellings = (Spelling(language, keep_case=True) for language in pair)
    rows = (
        read_similarities(source)
        if kind == "similarity"
        else read_dictionary(source, *spellings).pairs
    )
    return library.add_rows(kind, name, pair_name(*pair), rows)
