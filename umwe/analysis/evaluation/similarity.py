"""Word similarity across languages; similarity and analogies within one, before and after."""

import re
from collections.abc import Mapping, Sequence
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd

from umwe.analysis.search import faiss_search
from umwe.analysis.view import View
from umwe.core.choices import Pair, pair_name
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, unit
from umwe.core.vocabulary import Vocabulary
from umwe.data.dictionaries.similarity_sets import (
    gold_files,
    is_analogies,
    read_analogies,
    read_similarities,
)

Side = tuple[Vocabulary, Matrix]


def cross_lingual(view: View, folder: Path) -> pd.DataFrame:
    scores = {}
    for pair, path in _pair_files(view, folder).items():
        found = _spearman(_pair_cosines(view, pair, path))
        scores[pair_name(*pair)] = found | {"set": path.stem, "aligned": view.aligned(*pair)}
    columns = ["spearman", "pairs", "coverage", "set", "aligned"]
    return pd.DataFrame.from_dict(scores, "index", columns=columns).rename_axis("pair")


def similarity_table(views: Mapping[str, View], folder: Path) -> pd.DataFrame:
    """The paper's Table 2, on the word pairs that all the runs know."""
    rows = {}
    for pair, path in _pair_files(next(iter(views.values())), folder).items():
        if all(set(pair) <= set(view.languages) for view in views.values()):
            found = {name: _pair_cosines(view, pair, path) for name, view in views.items()}
            known = np.all([frame["cosine"].notna() for frame in found.values()], axis=0)
            row = {name: _spearman(frame[known])["spearman"] for name, frame in found.items()}
            rows[pair_name(*pair)] = row | {"coverage": 100 * known.mean()}
    table = pd.DataFrame.from_dict(rows, "index")
    return pd.concat([table, table.mean().to_frame("average").T]).rename_axis("pair")


def monolingual(view: View, folder: Path) -> pd.DataFrame:
    """From `LANG/*.txt`. Before is the vectors as read; after, as the run's maps leave them."""
    rows = []
    for language in view.languages:
        partner = next(other for other in view.languages if other != language)
        for path in (p for inner in _folders(folder) for p in gold_files(inner / language)):
            vocabulary = view.vocabulary(language)
            spaces = unit(vocabulary.vectors), view.retriever(language, partner, "cosine").source
            if is_analogies(path):
                questions, measure = read_analogies(path), "accuracy"
                before, after = (_analogies(questions, vocabulary, space) for space in spaces)
            else:
                pairs, measure = read_similarities(path), "spearman"
                before, after = (
                    _spearman(_cosines(pairs, (vocabulary, s), (vocabulary, s))) for s in spaces
                )
            rows.append(
                (language, path.stem, measure, before[measure], after[measure], after["coverage"])
            )
    return pd.DataFrame(rows, columns=["language", "set", "measure", "before", "after", "coverage"])


def _folders(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise InputError(f"There is no folder of similarity sets at {folder}.")
    return [folder, *sorted(filter(Path.is_dir, folder.iterdir()))]


def _phrase(text: str, vocabulary: Vocabulary, vectors: Matrix) -> Matrix | None:
    """A phrase is the mean of its words, and counts only if all of them are known."""
    whole = vocabulary.find(text)
    rows = [whole] if whole is not None else [vocabulary.find(w) for w in re.split("[ _]+", text)]
    return None if None in rows else unit(vectors[np.array(rows)].mean(0))


def _pair_files(view: View, folder: Path) -> dict[Pair, Path]:
    """Files named `SRC-TGT-NAME.txt` or `SRC-TGT.txt`, in the folder or one below it."""
    files = [path for inner in _folders(folder) for path in gold_files(inner)]
    pairs = permutations(view.languages, 2)
    return {
        p: f
        for p in pairs
        for f in reversed(files)
        if re.fullmatch(rf"{pair_name(*p)}(-.*)?", f.stem)
    }


def _pair_cosines(view: View, pair: Pair, path: Path) -> pd.DataFrame:
    retriever = view.retriever(*pair, "cosine")
    sides = zip(map(view.vocabulary, pair), (retriever.source, retriever.target))
    return _cosines(read_similarities(path), *sides)


def _cosines(gold: Sequence[tuple[str, str, float]], first: Side, second: Side) -> pd.DataFrame:
    """The cosine is NaN where a word is unknown."""
    found = ((_phrase(a, *first), _phrase(b, *second), score) for a, b, score in gold)
    rows = [(np.nan if x is None or y is None else x @ y, score) for x, y, score in found]
    return pd.DataFrame(rows, columns=["cosine", "gold"], dtype=float)


def _spearman(cosines: pd.DataFrame) -> dict[str, float | str]:
    known = cosines["cosine"].notna()
    correlation = cosines.corr("spearman").iloc[0, 1]
    return {"spearman": correlation, "pairs": known.sum(), "coverage": 100 * known.mean()}


def _analogies(
    questions: Sequence[Sequence[str]], vocabulary: Vocabulary, vectors: Matrix
) -> dict[str, float | str]:
    """The nearest word to b - a + c, other than those three, must be d."""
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
