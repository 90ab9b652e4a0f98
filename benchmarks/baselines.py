"""Does some of umwe's work in the plain way. everything.py times each in a process of its own."""

from itertools import combinations
from pathlib import Path

import numpy as np
from common import run_named, seconds_for

import umwe
from umwe.analysis.evaluation.accuracy import load_test_set
from umwe.analysis.projection.point_cloud import PointCloud
from umwe.core.linalg import Matrix
from umwe.core.retrieval.lexicon import in_lexicon
from umwe.data.dictionaries.collection import Gold


def gensim(path: str, words: str, out: str) -> str:
    """Read and write text vectors with gensim."""
    from gensim.models import KeyedVectors

    loaded = []
    load = seconds_for(
        lambda: loaded.append(KeyedVectors.load_word2vec_format(path, limit=int(words)))
    )
    save = seconds_for(lambda: loaded[0].save_word2vec_format(out))
    return f"reads in {load:.1f} s, writes in {save:.1f} s"


def faiss_csls(run: str, gold: str) -> str:
    """Find every word's hubness by a flat search each way, and then score the test words."""
    import faiss

    def hubness(words: Matrix, others: Matrix) -> Matrix:
        index = faiss.IndexFlatIP(others.shape[1])
        index.add(others)
        return index.search(words, 10)[0].mean(1)

    view = umwe.load_run(run).view()
    test, retriever = load_test_set(view, Gold(Path(gold)), "de", "en"), view.retriever("de", "en")
    assert test
    x, y = retriever.source.matrix, retriever.target.matrix
    of_x, of_y = hubness(x, y), hubness(y, x)
    blocks = np.array_split(test.sources, 8)
    best = np.concatenate([(2 * x[b] @ y.T - of_x[b, None] - of_y).argmax(1) for b in blocks])
    return f"P@1 {100 * in_lexicon(test.sources, best, test.gold).mean():.2f}"


def plain_umap(run: str, points: str) -> str:
    """Lay out some words by UMAP with its defaults, twice."""
    from umap import UMAP

    view = umwe.load_run(run).view()
    vectors = PointCloud(view, view.languages, int(points) // len(view.languages)).vectors()
    first, again = (seconds_for(lambda: UMAP(metric="cosine").fit(vectors)) for _ in range(2))
    return f"first {first:.1f} s, again {again:.1f} s"


def lexica(run: str) -> str:
    """Time MPSR's largest induction of lexica, beside one bare product for each of its pairs."""
    import torch

    from umwe.training.refinement.shortlists import induce_lexica
    from umwe.training.spaces import Spaces

    view = umwe.load_run(run).view().frequent()
    languages, recipe = view.languages, view.record.config.recipe
    spaces = Spaces({x: view.vocabulary(x) for x in languages}, recipe, "cpu")
    maps, pairs = {x: view.alignment.shared(x) for x in languages}, list(combinations(languages, 2))
    shared, random = spaces.mapped(maps, recipe.lexicon_words), torch.Generator().manual_seed(0)

    def multiply() -> None:
        for a, b in pairs:
            for block in shared[a].split(256):
                block @ shared[b].T

    ours = seconds_for(lambda: induce_lexica(shared, pairs, recipe.cell_words, random))
    return (
        f"{len(pairs)} lexica in {ours:.1f} s, the bare products in {seconds_for(multiply):.1f} s"
    )


if __name__ == "__main__":
    run_named([gensim, faiss_csls, plain_umap, lexica])
