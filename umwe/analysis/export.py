"""Writing a run's results for other tools, with a note of its verdicts beside them."""

import json
from collections.abc import Callable
from functools import partial
from itertools import permutations
from pathlib import Path

import numpy as np

from umwe.analysis.view import View
from umwe.core.choices import Format, Pair, pair_name
from umwe.core.linalg import Matrix
from umwe.data.files.atomic import check_absent, replacing, write_atomically
from umwe.data.vectors.writer import single_tokens, write_bin, write_tsv, write_vec
from umwe.runs.status import describe, status

# Every source word costs a search of all the targets.
DICTIONARY_WORDS = 50_000
APPLY = """import numpy as np


def to_common_space(vectors, file):
    saved = np.load(file)
    x = vectors - saved["offset"]
    for mean in saved["means"]:
        x = x / np.linalg.norm(x, axis=-1, keepdims=True) - mean
    return (x := x @ saved["matrix"]) / np.linalg.norm(x, axis=-1, keepdims=True)
"""

Writers = dict[str, Callable[[Path], object]]


def export(
    view: View, out: Path, format: Format, pair: Pair | None, words: int | None
) -> list[Path]:
    """A pair's two languages, or else every language that aligned. All of the files or none."""
    view.check(*pair or ())
    writers = _writers(view, format, pair, words)
    manifest = status(view.folder) | describe(view.record, view.stage) | {"files": list(writers)}
    tags = [] if format == "vec" else [format, *(pair if pair and format == "dictionary" else ())]
    note = out / f"{'-'.join(['umwe-export', *tags])}.json"
    paths = [out / name for name in writers]
    check_absent(*paths, note)
    written = []
    try:
        for path, write in zip(paths, writers.values()):
            write(path)
            written.append(path)
        write_atomically(note, json.dumps(manifest, indent=1).encode())
    except BaseException:
        for path in written:
            path.unlink()
        raise
    return paths


def _writers(view: View, format: Format, pair: Pair | None, words: int | None) -> Writers:
    if format == "dictionary":
        pairs = (
            [pair]
            if pair
            else [(a, b) for a, b in permutations(view.languages, 2) if view.aligned(a, b)]
        )
        write = partial(_write_dictionary, view, words or DICTIONARY_WORDS)
        return {
            f"{pair_name(*p)}.{end}": partial(write, p) for p in pairs for end in ("txt", "csv")
        }
    if pair:
        maps = dict(zip(pair, view.pair(*pair)))
    else:
        shared = {language: view.alignment.shared(language) for language in view.languages}
        maps = {language: shared[language] for language in view.good_languages}

    def vectors(language: str) -> Matrix:
        return view.unit_vectors(language, slice(words), maps[language])

    def write_vectors(language: str, path: Path) -> None:
        (write_vec if format == "vec" else write_bin)(
            path, view.words(language)[:words].tolist(), vectors(language)
        )

    if format == "matrices":
        files: Writers = {f"{x}.npz": partial(_write_matrix, view, x, maps[x]) for x in maps}
        return files | {"apply.py": lambda path: write_atomically(path, APPLY.encode())}
    if format == "projector":
        return {
            "vectors.tsv": lambda path: write_tsv(path, map(vectors, maps)),
            "metadata.tsv": partial(_write_metadata, view, list(maps), words),
        }
    return {f"{language}.{format}": partial(write_vectors, language) for language in maps}


def _write_matrix(view: View, language: str, matrix: Matrix, path: Path) -> None:
    preparation = view.preparation(language)
    offset = np.zeros(len(matrix), np.float32) if preparation.offset is None else preparation.offset
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(file, matrix=matrix, means=preparation.means, offset=offset)


def _write_metadata(view: View, languages: list[str], words: int | None, path: Path) -> None:
    lines = ["word\tlanguage\tfrequency_rank\n"]
    for language in languages:
        tokens = single_tokens(view.words(language)[:words].tolist())
        lines += [f"{word}\t{language}\t{rank}\n" for rank, word in enumerate(tokens, 1)]
    write_atomically(path, "".join(lines).encode())


def _write_dictionary(view: View, words: int, pair: Pair, path: Path) -> None:
    from umwe.analysis.sheets import to_csv, to_muse
    from umwe.analysis.translation.ranking import (
        induced_dictionary,  # Vectors are exported without pandas.
    )

    table = induced_dictionary(view, *pair, words)
    text = to_muse(table) if path.suffix == ".txt" else to_csv(table.round(4))
    write_atomically(path, text.encode("utf-8" if path.suffix == ".txt" else "utf-8-sig"))
