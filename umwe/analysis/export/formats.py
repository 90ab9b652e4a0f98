"""The table of export formats, and for each the files that it writes from a finished run."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import permutations
from pathlib import Path

import numpy as np

from umwe.analysis.export.request import Request
from umwe.analysis.export.rows import count_wanted, exported_rows, find_source
from umwe.analysis.export.spaces import common_matrices, vector_maps
from umwe.analysis.view import View
from umwe.core.choices import Format, Pair, pair_name
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix
from umwe.data.vectors.writer import Vectors, single_tokens, write_bin, write_tsv, write_vec

# Every source word of a dictionary costs a search of all the targets.
DICTIONARY_WORDS = 50_000
# A workbook is for a person to read.
WORKBOOK_WORDS, MOST_WORKBOOK_WORDS = 5000, 100_000
# The Embedding Projector shows no more points than this, and would leave out the last languages.
PROJECTOR_ROWS = 100_000
APPLY = """import numpy as np


def to_common_space(vectors, file):
    saved = np.load(file)
    x = vectors - saved["offset"]
    for mean in saved["means"]:
        x = x / np.linalg.norm(x, axis=-1, keepdims=True) - mean
    x = x @ saved["matrix"]
    return x / np.linalg.norm(x, axis=-1, keepdims=True)
"""


@dataclass(frozen=True)
class Files:
    """What an export is going to write. The names are known before any of the work is done."""

    names: list[str]
    write: Callable[[Path], None]
    """Writes all of them into a folder."""
    languages: dict[str, str] = field(default_factory=dict)
    """For files that `umwe import` can read again: a file's name -> its language."""


def _vector_files(
    write_file: Callable[[Path, Sequence[str], Vectors], None], view: View, request: Request
) -> Files:
    maps = vector_maps(view, request)
    languages = {f"{language}.{request.format}": language for language in maps}
    counts = {language: count_wanted(view, request, language) for language in maps}
    for language, count in counts.items():
        if count > view.record.inputs[language].words:
            find_source(view, request, language)  # So that a missing file is named at once.

    def write(folder: Path) -> None:
        for name, language in languages.items():
            with exported_rows(view, request, language, counts[language], folder) as rows:
                write_file(folder / name, rows.words, map(maps[language], rows.blocks()))

    return Files(list(languages), write, languages)


def _projector_files(view: View, request: Request) -> Files:
    maps = vector_maps(view, request)
    counts = {language: count_wanted(view, request, language) for language in maps}
    if sum(counts.values()) > PROJECTOR_ROWS:
        share = PROJECTOR_ROWS // len(counts)
        counts = {language: min(count, share) for language, count in counts.items()}
        warnings.warn(
            f"The Embedding Projector shows {PROJECTOR_ROWS:,} rows, so each language has its "
            f"first {share:,} words at most.",
            stacklevel=2,
        )

    def write(folder: Path) -> None:
        lines = ["word\tlanguage\tfrequency_rank\n"]

        def blocks() -> Iterator[Matrix]:
            for language, count in counts.items():
                with exported_rows(view, request, language, count, folder) as rows:
                    ranked = enumerate(single_tokens(rows.words), 1)
                    lines.extend(f"{word}\t{language}\t{rank}\n" for rank, word in ranked)
                    yield from map(maps[language], rows.blocks())

        write_tsv(folder / "vectors.tsv", blocks())
        (folder / "metadata.tsv").write_bytes("".join(lines).encode())

    return Files(["vectors.tsv", "metadata.tsv"], write)


def _matrix_files(view: View, request: Request) -> Files:
    matrices = common_matrices(view, request)

    def write(folder: Path) -> None:
        for language, matrix in matrices.items():
            means, offset = view.preparation(language).means, view.preparation(language).offset
            offset = np.zeros(len(matrix), np.float32) if offset is None else offset
            np.savez(folder / f"{language}.npz", matrix=matrix, means=means, offset=offset)
        (folder / "apply.py").write_bytes(APPLY.encode())

    return Files([*(f"{language}.npz" for language in matrices), "apply.py"], write)


def _dictionary_files(view: View, request: Request) -> Files:
    # Imported here, so that vectors are exported without pandas.
    from umwe.analysis.sheets import to_csv, to_muse
    from umwe.analysis.translation.entries_first import replace_predictions
    from umwe.analysis.translation.ranking import induced_dictionary

    pairs = _lexicon_pairs(view, request)

    def write(folder: Path) -> None:
        for source, target in pairs:
            known = view.record.inputs[source].words
            count = known if request.words == "all" else request.words or DICTIONARY_WORDS
            table = induced_dictionary(view, source, target, int(count))
            name = pair_name(source, target)
            cut_by_default = request.words is None and count < known
            if cut_by_default or (request.words and count > known):
                said = f"{name} has {len(table):,} source words, of the run's {known:,}."
                warnings.warn(said, stacklevel=2)
            every_entry = request.words in (None, "all")
            table = replace_predictions(view, table, (source, target), every_entry, None)
            (folder / f"{name}.txt").write_bytes(to_muse(table).encode())
            (folder / f"{name}.csv").write_bytes(to_csv(table.round(4)).encode("utf-8-sig"))

    return Files([f"{pair_name(*pair)}.{end}" for pair in pairs for end in ("txt", "csv")], write)


def _workbook_files(view: View, request: Request) -> Files:
    from umwe.analysis.export.workbook import write_workbook

    pairs = {f"{pair_name(*pair)}.xlsx": pair for pair in _lexicon_pairs(view, request)}
    largest = max((view.size(source) for source, _ in pairs.values()), default=0)
    count = largest if request.words == "all" else int(request.words or WORKBOOK_WORDS)
    if min(count, largest) > MOST_WORKBOOK_WORDS:
        raise InputError(
            f"A workbook holds up to {MOST_WORKBOOK_WORDS:,} words. Ask for fewer with --words, "
            "or export the format dictionary."
        )

    def write(folder: Path) -> None:
        for name, pair in pairs.items():
            write_workbook(view, pair, count, folder / name)

    return Files(list(pairs), write)


def _lexicon_pairs(view: View, request: Request) -> list[Pair]:
    """List the pair that was asked for, or else every direction that aligned."""
    if request.pair:
        return [request.pair]
    return [(a, b) for a, b in permutations(view.languages, 2) if view.aligned(a, b)]


@dataclass(frozen=True)
class ExportFormat:
    """One row of the table of formats."""

    description: str
    options: tuple[str, ...]
    """The options that it takes. Any other is refused."""
    files: Callable[[View, Request], Files] | None
    """None for the zip, which copies the run's folder and needs no maps."""


PAIR = "--from and --to"
VECTOR_OPTIONS = (PAIR, "--words", "--space", "--vectors")
FORMATS: dict[Format, ExportFormat] = {
    "zip": ExportFormat("The whole run, as a backup or for another machine", ("--labels",), None),
    "workbook": ExportFormat(
        "The lexicon as a workbook, to edit and give back", (PAIR, "--words"), _workbook_files
    ),
    "vec": ExportFormat(
        "Aligned vectors as text, for gensim, MUSE and fastText",
        VECTOR_OPTIONS,
        partial(_vector_files, write_vec),
    ),
    "bin": ExportFormat(
        "Aligned vectors in word2vec's binary format",
        VECTOR_OPTIONS,
        partial(_vector_files, write_bin),
    ),
    "matrices": ExportFormat(
        "The matrices, with the NumPy that applies them", (PAIR,), _matrix_files
    ),
    "dictionary": ExportFormat(
        "Induced dictionaries, in MUSE's format and as CSV", (PAIR, "--words"), _dictionary_files
    ),
    "projector": ExportFormat("TSV for the Embedding Projector", VECTOR_OPTIONS, _projector_files),
}


def check_options(request: Request) -> None:
    """Raise an InputError if an option was given that the format would have to ignore."""
    takes = FORMATS[request.format].options
    unused = [option for option in request.given_options() if option not in takes]
    if unused:
        raise InputError(
            f"The format {request.format} has no use for {', '.join(unused)}. "
            f"It takes only {', '.join(takes)}."
        )
