"""Word similarity across languages; similarity and analogies within one, before and after."""

import re
from collections.abc import Sequence
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd

from umwe.analysis.view import View, faiss_search
from umwe.core.choices import pair_name
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, unit
from umwe.core.vocabulary import Vocabulary
from umwe.data.similarity_sets import gold_files, is_analogies, read_analogies, read_similarities


def cross_lingual(view: View, folder: Path) -> pd.DataFrame:
    """From files named `SRC-TGT-NAME.txt` or `SRC-TGT.txt`, in the folder or one below it."""
    files = [path for inner in _folders(folder) for path in gold_files(inner)]
    scores = {}
    for source, target in permutations(view.languages, 2):
        name = pair_name(source, target)
        if path := next((p for p in files if re.match(rf"{name}[-.]", p.name)), None):
            retriever = view.retriever(source, target, "cosine")
            sides = (
                (view.vocabulary(source), retriever.source),
                (view.vocabulary(target), retriever.target),
            )
            scores[name] = _spearman(read_similarities(path), *sides)
            scores[name] |= {"set": path.stem, "aligned": view.aligned(source, target)}
    columns = ["spearman", "pairs", "coverage", "set", "aligned"]
    return pd.DataFrame.from_dict(scores, "index", columns=columns).rename_axis("pair")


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
                before, after = (_spearman(pairs, (vocabulary, s), (vocabulary, s)) for s in spaces)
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


def _spearman(
    gold: Sequence[tuple[str, str, float]],
    first: tuple[Vocabulary, Matrix],
    second: tuple[Vocabulary, Matrix],
) -> dict[str, float | str]:
    found = ((_phrase(a, *first), _phrase(b, *second), score) for a, b, score in gold)
    scores = [(float(x @ y), score) for x, y, score in found if x is not None and y is not None]
    table = pd.DataFrame(scores, columns=["cosine", "gold"], dtype=float).corr("spearman")
    return {
        "spearman": table.iloc[0, 1],
        "pairs": len(scores),
        "coverage": 100 * len(scores) / len(gold),
    }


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
