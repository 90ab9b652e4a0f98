"""The verbs that bring data into the workspace."""

import re
import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from umwe.core.choices import Pair, split_pair
from umwe.core.errors import InputError
from umwe.core.progress import Progress, reported_to, unwatched
from umwe.core.vocabulary import Spelling
from umwe.data.dictionaries.bilingual import read_dictionary
from umwe.data.dictionaries.columns import ColumnChoice
from umwe.data.dictionaries.names import GoldName, same_language
from umwe.data.dictionaries.similarity_sets import read_similarities
from umwe.data.files.input_file import source_name
from umwe.data.formats import Kind, kind_of
from umwe.data.losses import describe_losses
from umwe.data.vectors.reader import read_vectors
from umwe.workspace import library
from umwe.workspace.catalogue import download_host, offer
from umwe.workspace.reading import Counts, check_words, load_counts, warn_of_losses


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
    with reported_to(on_progress):
        return downloads.download(offered, download_host(host), words)


def add(
    name: str,
    source: Any,
    pair: Pair | str | None = None,
    counts: Counts = None,
    max_vocab: int | None = None,
    columns: ColumnChoice | None = None,
    replace: bool = False,
) -> Path:
    """Keep vectors under a name, or a dictionary or similarity set in the collection of that name.

    `pair` has the languages of gold data, as ("es", "pt") or "es-pt", if the file's name does not.
    `columns` chooses a word list's two columns, by heading or by number. Nothing is overwritten
    unless `replace` is set.
    """
    if isinstance(source, str | PathLike):
        source = library.locate("vectors", source)
    kind: Kind = "vectors"
    if isinstance(source, Path):
        kind = "dictionaries" if columns else kind_of(source)
    if kind == "vectors":
        if pair:
            warnings.warn("--from and --to are not used for vectors.", stacklevel=2)
        return _add_vectors(name, source, counts, check_words(max_vocab), replace)
    if counts is not None or max_vocab is not None:
        warnings.warn("--counts and --max-vocab are used only for vectors.", stacklevel=2)
    file_name = GoldName.parse(source.name)
    pair = split_pair(pair) if isinstance(pair, str) else pair or file_name.known_pair
    if not pair or not all(pair) or pair[0].casefold() == pair[1].casefold():
        raise InputError(f"{source.name} is gold data. Name the languages of its two columns.")
    rows: Sequence[Sequence[object]]
    if kind == "similarity":
        rows, skipped, unused_columns = read_similarities(source, pair)
        own_words = [w for w in file_name.words if not any(same_language(w, x) for x in pair)]
        qualifier = "".join(f"-{word}" for word in re.findall(r"\w+", " ".join(own_words)[:40]))
    else:
        first, second = (Spelling(language, keep_case=True) for language in pair)
        rows, skipped, unused_columns = read_dictionary(source, first, second, columns)
        qualifier = file_name.part
    path = library.add_gold(kind, name, pair, qualifier, rows, replace)
    for note in describe_losses(source.name, skipped, [] if columns else unused_columns):
        warnings.warn(note, stacklevel=2)
    return path


def _add_vectors(name: str, source: Any, counts: Counts, words: int, replace: bool) -> Path:
    if not replace:
        library.check_free("vectors", name)  # Before a large file is read.
    origin = source_name(source) if isinstance(source, Path) else "Python"
    as_written, lower_cased = Spelling(name, keep_case=True), Spelling(name)
    reading = read_vectors(source, as_written, words, load_counts(counts), lower_cased)
    path = library.add_vectors(name, reading, origin, words, replace)
    warn_of_losses(origin, reading.report())
    return path
