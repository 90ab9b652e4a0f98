"""A run's words under one of its alignments: what translation and evaluation work on."""

from collections.abc import Hashable
from functools import cached_property

import numpy as np

from umwe.analysis.cache import digest, in_memory
from umwe.core.alignment import Alignment
from umwe.core.choices import Pair, Retrieval, Stage, pair_name
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, Rows, unit
from umwe.core.procrustes import whitening
from umwe.core.retrieval import Retriever
from umwe.core.vocabulary import FREQUENT_WORDS, Spelling, Vocabulary
from umwe.data.stored import load_words
from umwe.data.tensors import tensor_names
from umwe.runs.folder import RunFolder
from umwe.runs.maps import load_alignment


def faiss_search(queries: Matrix, base: Matrix, k: int) -> tuple[Matrix, Rows]:
    import faiss  # Not needed when a result is cached.

    if not len(queries):  # faiss would divide by zero, and kill the process.
        return np.empty((0, k), np.float32), np.empty((0, k), np.int64)
    return faiss.knn(queries, base, k, metric=faiss.METRIC_INNER_PRODUCT)


class View:
    def __init__(
        self,
        folder: RunFolder,
        stage: Stage | None = None,
        checkpoint: str | None = None,
        limit: int | None = None,
    ):
        """The finished maps at a `stage`, or a checkpoint; over the first `limit` words."""
        self.folder, self.record, self.limit = folder, folder.record(), limit
        self.languages = list(self.record.inputs)
        if checkpoint is None and self.record.state != "finished":
            raise InputError(
                f"The run {folder.name} is {self.record.state}, so it has no maps yet."
            )
        self.stage = None if checkpoint else stage or self.record.config.finish
        self.file = folder.checkpoint_file(checkpoint) if checkpoint else folder.maps_file
        if not checkpoint and not self.file.is_file():
            raise InputError(f"The run {folder.name} has lost its {self.file.name}.")

    @cached_property
    def key(self) -> tuple[Hashable, ...]:
        return self.record.id, digest(self.file), self.stage, self.limit

    @cached_property
    def alignment(self) -> Alignment:
        return load_alignment(self.file, self.stage, self.record, self._whitening)

    @property
    def stored(self) -> bool:
        """A run that played no game, or played only for some maps, has no state after MAT."""
        return any(name.startswith(f"{self.stage}/") for name in tensor_names(self.file))

    @cached_property
    def seeds(self) -> dict[Pair, Rows]:
        return self.folder.seeds()

    def check(self, *languages: str) -> None:
        for language in languages:
            if language not in self.languages:
                raise InputError(
                    f"The run {self.folder.name} has no language {language!r}. "
                    f"It has {', '.join(self.languages)}."
                )
        if len(set(languages)) < len(languages):
            raise InputError(f"The source and the target are both {languages[0]}.")

    def aligned(self, source: str, target: str) -> bool:
        return all(verdict.aligned for verdict in self.record.behind(source, target))

    def spelling(self, language: str) -> Spelling:
        return Spelling(language, self.record.inputs[language].keep_case)

    def words_key(self, language: str) -> tuple[Hashable, ...]:
        return self.record.inputs[language].sha256, self.spelling(language), self.limit

    def words(self, language: str) -> np.ndarray:
        """Without reading the vectors."""

        def load() -> np.ndarray:
            path = self.folder.vectors_file(self.record.inputs[language].sha256)
            return np.array(load_words(path)[: self.limit], object)

        return in_memory(("words", self.words_key(language)), load, lambda words: 70 * len(words))

    def vocabulary(self, language: str) -> Vocabulary:
        return in_memory(
            ("vocabulary", self.words_key(language)),
            lambda: self.folder.vocabulary(self.record, language, self.limit),
            lambda vocabulary: vocabulary.vectors.nbytes,
        )

    def prepare(self, language: str, vectors: Matrix) -> Matrix:
        """Raw vectors, made into what the maps apply to."""
        prepared = self.record.config.recipe.prepare
        return self.vocabulary(language).preparation(vectors) if prepared else vectors

    def space(self, language: str) -> Matrix:
        return in_memory(
            ("space", self.words_key(language), self.record.config.recipe.prepare),
            lambda: self.prepare(language, self.vocabulary(language).vectors),
            lambda space: space.nbytes,
        )

    def mapped(self, language: str, matrix: Matrix) -> Matrix:
        """A language's unit vectors under a map. A joint run's are shared by all its pairs."""
        return in_memory(
            ("mapped", self.key, language, hash(matrix.tobytes())),
            lambda: unit(self.space(language) @ matrix),
            lambda mapped: mapped.nbytes,
        )

    def retriever(self, source: str, target: str, rule: Retrieval = "csls") -> Retriever:
        def build() -> Retriever:
            x, y = map(self.mapped, (source, target), self.alignment.pair(source, target))
            return Retriever(x, y, faiss_search, rule)

        key = "retriever", self.key, pair_name(source, target), rule
        return in_memory(key, build, lambda made: made.source.nbytes + 2 * made.target.nbytes)

    def _whitening(self, language: str) -> Matrix:
        def compute() -> Matrix:
            top = self.folder.vocabulary(self.record, language, FREQUENT_WORDS).vectors
            return whitening(unit(self.prepare(language, top)))

        key = "whitening", self.record.inputs[language].sha256, self.record.config.recipe.prepare
        return in_memory(key, compute, lambda matrix: matrix.nbytes)
