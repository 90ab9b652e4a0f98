"""Several languages' frequent words in one space, which is what a map draws."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from umwe.analysis.cache import in_memory, on_disk
from umwe.analysis.evaluation.accuracy import gold_ranks, load_test_set, was_learned
from umwe.analysis.search import faiss_search
from umwe.analysis.view import View
from umwe.core.errors import InputError
from umwe.core.linalg import Arrays, Matrix, Rows
from umwe.core.retrieval.penalties import NEIGHBOURS
from umwe.core.vocabulary import FREQUENT_WORDS
from umwe.data.dictionaries.collection import Gold

USUAL_WORDS, MOST_POINTS = 1000, 100_000
LINKED_WORDS = 60
HUB_SOURCES = 2000


class PointCloud:
    def __init__(self, view: View, languages: Sequence[str], words: int, before: bool = False):
        """The first `words` of each language: under the run's maps, or as they were `before`."""
        view.check(*languages)
        self.view, self.languages, self.before = view, list(languages), before
        self.sizes = {x: min(words, view.record.inputs[x].words) for x in languages}
        if not 20 <= (total := sum(self.sizes.values())) <= MOST_POINTS:
            raise InputError(f"A map has 20 to {MOST_POINTS:,} points, not {total:,}.")
        self.starts = dict(zip(languages, np.cumsum([0, *self.sizes.values()]).tolist()))
        origin = tuple(map(view.space_key, languages)) if before else view.key
        self.key = origin, tuple(self.sizes.items())

    @cached_property
    def _common(self) -> tuple[dict[str, Matrix | None], str]:
        if self.before:
            return dict.fromkeys(self.languages), "each language's own space, laid over the others"
        view, key = self.view, ("common", self.view.key, *self.languages)
        return in_memory(
            key, lambda: view.alignment.common(self.languages, view.record.pivot), lambda _: 2**22
        )

    @property
    def space_name(self) -> str:
        return self._common[1]

    def place(self, language: str, rows: Rows | slice) -> Matrix:
        """Any of a language's words, as unit vectors of this space."""
        vectors = self.view.unit_vectors(language, rows, self._common[0][language])
        widest = max(self.view.record.inputs[x].dimensions for x in self.languages)
        return np.pad(vectors, [(0, 0), (0, widest - vectors.shape[1])]) if self.before else vectors

    @property
    def vectors(self) -> Matrix:
        def gather() -> Matrix:
            return np.concatenate([self.place(x, slice(size)) for x, size in self.sizes.items()])

        return in_memory(("scene", self.key), gather, lambda vectors: vectors.nbytes)

    @cached_property
    def points(self) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "word": np.concatenate([self.view.words(x)[:n] for x, n in self.sizes.items()]),
                "language": np.repeat(self.languages, list(self.sizes.values())),
                "frequency_rank": np.concatenate([np.arange(n) + 1 for n in self.sizes.values()]),
            }
        )

    def span(self, language: str) -> slice:
        return slice(self.starts[language], self.starts[language] + self.sizes[language])

    def links(self) -> Rows:
        """(2, lines) of points: some first-language words, and the run's translations of them."""
        first, small = self.languages[0], max(self.sizes.values()) <= FREQUENT_WORDS
        view = self.view.frequent() if small else self.view

        def compute() -> Arrays:
            rows, found = np.arange(0, self.sizes[first], self.sizes[first] // LINKED_WORDS + 1), []
            for other in (x for x in self.languages[1:] if view.aligned(first, x)):
                best = view.retriever(first, other).best_target(rows)
                found.append(
                    np.stack([rows, best + self.starts[other]])[:, best < self.sizes[other]]
                )
            return {"links": np.hstack([np.zeros((2, 0), int), *found])}

        return on_disk(("links", view.key, tuple(self.sizes.items())), compute)["links"]

    def hubness(self) -> np.ndarray:
        """Each point's mean cosine to its nearest among the other languages' frequent words."""

        def compute() -> Arrays:
            vectors, found = self.vectors, []
            for language in self.languages:
                others = [x for x in self.languages if x != language] or [language]
                foreign = np.concatenate(
                    [vectors[self.span(x)][: HUB_SOURCES // len(others)] for x in others]
                )
                found.append(
                    faiss_search(
                        vectors[self.span(language)], foreign, min(NEIGHBOURS, len(foreign))
                    )[0].mean(1)
                )
            return {"hubness": np.concatenate(found).astype(np.float16)}

        return on_disk(("hubness", self.key), compute)["hubness"].astype(np.float32)

    def correctness(self, gold: Gold) -> np.ndarray:
        """Right, wrong or untested: into the first language, or from that into the second."""
        marks = np.full(len(self.points), "untested", object)
        first, second, *_ = self.view.languages
        for language in self.languages:
            test = load_test_set(self.view, gold, language, second if language == first else first)
            if test and test.gold.size:
                shown = (test.sources < self.sizes[language]) & ~was_learned(self.view, test)
                right = gold_ranks(self.view, test, "csls")[shown] == 1
                marks[self.starts[language] + test.sources[shown]] = np.where(
                    right, "right", "wrong"
                )
        return marks

    def describe(self, points: Rows) -> pd.DataFrame:
        """Some points, each with its truly nearest plotted word of another language."""
        table, vectors = self.points.iloc[points].reset_index(drop=True), self.vectors
        if len(self.languages) > 1 and len(points):
            cosines = vectors[points] @ vectors.T
            for language in self.languages:
                cosines[(table["language"] == language).to_numpy(), self.span(language)] = -2
            nearest = self.points.iloc[cosines.argmax(1)].reset_index(drop=True)
            table = table.assign(
                nearest=nearest["word"], its_language=nearest["language"], cosine=cosines.max(1)
            )
        return table

    def search(self, words: Sequence[str], source: str, k: int = 3) -> pd.DataFrame:
        """Known words and their neighbours in every language, plotted or not, with true cosines."""
        view, vocabulary, parts = self.view, self.view.vocabulary(source), []
        rows = np.array(
            list(dict.fromkeys(r for w in words if (r := vocabulary.find(w)) is not None)), int
        )
        for language in self.languages if len(rows) else ():
            if language == source:
                index = view.index(source)
                cosines, found = index.nearest(index[rows], k + 1)
            else:
                retriever = view.retriever(source, language)
                found = retriever.best(rows, k)[1]
                cosines = retriever.cosines(rows, found)
            columns = {
                "searched": view.words(source)[rows].repeat(found.shape[1]),
                "word": view.words(language)[found.ravel()],
                "language": language,
                "rank": np.tile(np.arange(found.shape[1]) + (language != source), len(rows)),
                "cosine": cosines.ravel(),
                "frequency_rank": found.ravel() + 1,
                "plotted": found.ravel() < self.sizes[language],
                "aligned": language == source or view.aligned(source, language),
            }
            parts.append(pd.DataFrame(columns))
        return (
            pd.concat(parts).sort_values(["searched", "rank"], kind="stable", ignore_index=True)
            if parts
            else pd.DataFrame()
        )
