"""Scores a run on word similarity across languages, and on similarity and analogies within one."""

import re
from collections.abc import Mapping, Sequence
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from umwe.analysis.search import faiss_search
from umwe.analysis.view import View
from umwe.core.choices import Pair, pair_name
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, unit
from umwe.core.vocabulary import Vocabulary
from umwe.data.dictionaries.collection import data_files
from umwe.data.dictionaries.names import ENDING, GoldName, same_language, stem
from umwe.data.dictionaries.similarity_sets import (
    is_analogies,
    is_similarity_set,
    read_analogies,
    read_similarities,
)
from umwe.data.files.input_file import open_input
from umwe.data.losses import describe_losses, describe_unused

ScoredPairs = Sequence[tuple[str, str, float]]


class Side(NamedTuple):
    """One language's words, with their unit vectors in the space where they are compared."""

    vocabulary: Vocabulary
    vectors: Matrix

    def embed(self, text: str, phrases: bool) -> Matrix | None:
        """Return a word's vector, or the mean of a phrase's words if all of them are known."""
        rows = [self.vocabulary.find(text)]
        if rows == [None] and phrases:
            rows = [self.vocabulary.find(word) for word in re.split("[ _]+", text)]
        return None if None in rows else unit(self.vectors[np.array(rows)].mean(0))


def cross_lingual(view: View, folder: Path) -> pd.DataFrame:
    """Score every set that is named for two of the run's languages, each in a row."""
    rows = {}
    for label, (pair, path) in _cross_lingual_sets(view.languages, folder).items():
        score = _spearman(_pair_cosines(view, pair, path))
        rows[label] = score | {"set": stem(path.name), "aligned": view.aligned(*pair)}
    columns = ["spearman", "pairs", "coverage", "set", "aligned"]
    return pd.DataFrame.from_dict(rows, "index", columns=columns).rename_axis("pair")


def similarity_table(views: Mapping[str, View], folder: Path, phrases: bool = True) -> pd.DataFrame:
    """Make the paper's Table 2, on the word pairs that all the runs know.

    Without `phrases`, pairs that hold a phrase are left out, as MUSE and UMWE leave them out.
    """
    first, *others = views.values()
    shared = [x for x in first.languages if all(x in view.languages for view in others)]
    rows = {}
    for label, (pair, path) in _cross_lingual_sets(shared, folder).items():
        cosines = {name: _pair_cosines(view, pair, path, phrases) for name, view in views.items()}
        known = np.all([frame["cosine"].notna() for frame in cosines.values()], axis=0)
        row = {name: _spearman(frame[known])["spearman"] for name, frame in cosines.items()}
        rows[label] = row | {"coverage": 100 * known.mean()}
    table = pd.DataFrame.from_dict(rows, "index")
    return pd.concat([table, table.mean().to_frame("average").T]).rename_axis("pair")


def monolingual(view: View, folder: Path) -> pd.DataFrame:
    """Score the sets in `LANG/` folders on the vectors as read, and again as the run maps them."""
    rows = []
    for language, path in _monolingual_sets(view.languages, folder):
        partner = next(other for other in view.languages if other != language)
        vocabulary = view.vocabulary(language)
        spaces = unit(vocabulary.vectors), view.retriever(language, partner, "cosine").source.matrix
        sides = [Side(vocabulary, space) for space in spaces]
        if is_analogies(path):
            questions, measure = read_analogies(path).questions, "accuracy"
            before, after = (_analogy_accuracy(questions, side) for side in sides)
        else:
            gold, measure = read_similarities(path).scores, "spearman"
            before, after = (_spearman(_cosines(gold, side, side)) for side in sides)
        scores = before[measure], after[measure], after["coverage"]
        rows.append((language, stem(path.name), measure, *scores))
    return pd.DataFrame(rows, columns=["language", "set", "measure", "before", "after", "coverage"])


def similarity_notes(languages: Sequence[str], folder: Path) -> list[str]:
    """Say which of the given files and lines are not used. If no file is, raise an error."""
    sets = [*_cross_lingual_sets(languages, folder).values(), *_monolingual_sets(languages, folder)]
    used = dict.fromkeys(path for _, path in sets)
    reason = "not a similarity set that is named for the run's languages"
    notes = describe_unused({path: reason for path in _all_files(folder) if path not in used})
    if not used:
        raise InputError(
            f"{folder.name} has no similarity set for {', '.join(languages)}. Name the files as in "
            f"{pair_name(*languages[:2])}-NAME.txt or {languages[0]}/NAME.txt. {' '.join(notes)}"
        )
    for path in used:
        if is_analogies(path):
            notes += describe_losses(path.name, read_analogies(path).skipped)
        else:
            notes += describe_losses(path.name, *read_similarities(path)[1:])
    return notes


def _all_files(folder: Path) -> list[Path]:
    """Return a single file, or the files in a folder and up to two levels below it."""
    if folder.is_file():
        return [folder]
    if not folder.is_dir():
        raise InputError(f"There is no folder of similarity sets at {folder}.")
    folders = [folder, *sorted(folder.glob("[!.]*/")), *sorted(folder.glob("[!.]*/[!.]*/"))]
    return [path for inner in folders for path in data_files(inner)]


def _cross_lingual_sets(languages: Sequence[str], folder: Path) -> dict[str, tuple[Pair, Path]]:
    """Label each pair's sets: the first by the pair alone, and further ones also by their file."""
    names = {path: GoldName.parse(path.name) for path in _all_files(folder)}
    sets = {}
    for pair in permutations(languages, 2):
        paths = [path for path, name in names.items() if name.is_for(*pair) and _has_scores(path)]
        for number, path in enumerate(paths):
            place = f" ({path.relative_to(folder).as_posix()})" if number else ""
            sets[pair_name(*pair) + place] = pair, path
    return sets


def _monolingual_sets(languages: Sequence[str], folder: Path) -> list[tuple[str, Path]]:
    """Return the sets that lie in a folder named for one language, each with that language."""
    paths = [path for path in _all_files(folder) if folder not in (path, path.parent)]
    return [
        (language, path)
        for language in languages
        for path in paths
        if same_language(path.parent.name, language) and ENDING.search(path.name)
    ]


def _has_scores(path: Path) -> bool:
    """Return whether a file is a similarity set, and not a dictionary that lies beside them."""
    with open_input(path) as file:
        return bool(ENDING.search(path.name)) and is_similarity_set(file)


def _pair_cosines(view: View, pair: Pair, path: Path, phrases: bool = True) -> pd.DataFrame:
    retriever = view.retriever(*pair, "cosine")
    first = Side(view.vocabulary(pair[0]), retriever.source.matrix)
    second = Side(view.vocabulary(pair[1]), retriever.target.matrix)
    return _cosines(read_similarities(path, pair).scores, first, second, phrases)


def _cosines(gold: ScoredPairs, first: Side, second: Side, phrases: bool = True) -> pd.DataFrame:
    """Return each pair's cosine beside its human score. It is NaN where a word is unknown."""
    rows = []
    for word, other_word, score in gold:
        x, y = first.embed(word, phrases), second.embed(other_word, phrases)
        rows.append((np.nan if x is None or y is None else x @ y, score))
    return pd.DataFrame(rows, columns=["cosine", "gold"], dtype=float)


def _spearman(cosines: pd.DataFrame) -> dict[str, float | str]:
    known = cosines["cosine"].notna()
    correlation = cosines.corr("spearman").iloc[0, 1]
    return {"spearman": correlation, "pairs": known.sum(), "coverage": 100 * known.mean()}


def _analogy_accuracy(questions: Sequence[Sequence[str]], side: Side) -> dict[str, float | str]:
    """Score analogies: the nearest word to b - a + c, other than those three, must be d."""
    vocabulary, vectors = side
    found = ([vocabulary.find(word) for word in question] for question in questions)
    rows = np.array([row for row in found if None not in row], np.int64).reshape(-1, 4)
    if not len(rows):
        return {"accuracy": float("nan"), "coverage": 0.0}
    a, b, c, d = rows.T
    _, nearest = faiss_search(vectors[b] - vectors[a] + vectors[c], vectors, 4)
    is_new = (nearest[:, :, None] != rows[:, None, :3]).all(2)
    answers = nearest[np.arange(len(rows)), is_new.argmax(1)]
    return {
        "accuracy": 100 * float(np.mean(answers == d)),
        "coverage": 100 * len(rows) / len(questions),
    }
