"""A run's words under one of its alignments: what translation and evaluation work on."""

import hashlib
from collections.abc import Hashable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from umwe.analysis.cache import in_memory
from umwe.analysis.search import faiss_search
from umwe.core.alignment import Alignment
from umwe.core.choices import Pair, Retrieval, Stage
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, Rows
from umwe.core.procrustes import whitening
from umwe.core.retrieval.penalties import Knowledge
from umwe.core.retrieval.retriever import Retriever
from umwe.core.vocabulary import FREQUENT_WORDS, Preparation, Spelling, Vocabulary
from umwe.data.files.atomic import digest
from umwe.data.files.tensors import tensor_names
from umwe.data.vectors.stored import load_words
from umwe.runs.folder import RunFolder
from umwe.runs.integrity import check_maps
from umwe.runs.maps import load_alignment


class Space(NamedTuple):
    language: str
    matrix: Matrix
    key: Hashable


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
            remedy = " Resume it." if self.record.resumable else ""
            raise InputError(
                f"The run {folder.name} is {self.record.state}, so it has no maps yet.{remedy}"
            )
        self.stage = None if checkpoint else stage or self.record.config.finish
        self.checkpoint = checkpoint
        self.file = folder.checkpoint_file(checkpoint) if checkpoint else folder.maps_file
        if not checkpoint:
            check_maps(folder, self.record)

    @cached_property
    def key(self) -> tuple[Hashable, ...]:
        return self.record.id, digest(self.file), self.stage or self.checkpoint, self.limit

    @cached_property
    def alignment(self) -> Alignment:
        return in_memory(
            ("alignment", self.key, self.file),
            lambda: load_alignment(
                self.file, self.stage, self.record, self._whitening, self.checkpoint
            ),
            lambda _: 3 * self.file.stat().st_size,
        )

    def frequent(self) -> "View":
        """The same maps over the frequent words alone, where those tell enough."""
        if self.limit or all(x.words <= FREQUENT_WORDS for x in self.record.inputs.values()):
            return self
        return View(self.folder, self.stage, limit=FREQUENT_WORDS)

    @property
    def good_languages(self) -> list[str]:
        return [x for x, verdict in self.record.languages.items() if verdict.aligned]

    @property
    def has_maps(self) -> bool:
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
        return self.record.aligned(source, target)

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
            lambda made: 150 * len(made) + made.vectors.nbytes * made.vectors.flags.owndata,
        )

    def preparation(self, language: str) -> Preparation:
        """What makes raw vectors into those that the maps apply to."""
        vocabulary, steps = self.vocabulary(language), self.record.inputs[language].normalisation
        if self.record.config.recipe.prepare:
            return vocabulary.preparation
        key = "normalisation", self.words_key(language), *steps
        return in_memory(
            key, lambda: Preparation.following(vocabulary.vectors, steps), lambda _: 10**4
        )

    def unit_vectors(
        self, language: str, rows: Rows | slice, matrix: Matrix | None = None
    ) -> Matrix:
        """Some of a language's unit vectors, in its own space or under a map."""
        return self.preparation(language)(self.vocabulary(language).vectors[rows], matrix)

    def mapped(self, language: str, matrix: Matrix | None = None, key: Hashable = None) -> Matrix:
        """All of them. A joint run's are shared by all its pairs."""
        key = "mapped", key or self.space_key(language, matrix)
        return in_memory(
            key, lambda: self.unit_vectors(language, slice(None), matrix), lambda m: m.nbytes
        )

    def space_key(self, language: str, matrix: Matrix | None = None) -> tuple[Hashable, ...]:
        prepared = self.record.config.recipe.prepare, *self.record.inputs[language].normalisation
        mapping = None if matrix is None else hashlib.sha256(matrix.tobytes()).hexdigest()
        return self.words_key(language), prepared, mapping

    def pair(self, source: str, target: str) -> tuple[Matrix, Matrix]:
        first, second = self.spaces(source, target)
        return first.matrix, second.matrix

    def spaces(self, source: str, target: str) -> list[Space]:
        def compute() -> list[Space]:
            sides = zip((source, target), self.alignment.pair(source, target))
            return [Space(x, matrix, self.space_key(x, matrix)) for x, matrix in sides]

        key = "spaces", self.key, source, target
        return in_memory(key, compute, lambda spaces: 2 * spaces[0].matrix.nbytes)

    def retriever(
        self, source: str, target: str, rule: Retrieval = "csls", back: bool = False
    ) -> Retriever:
        """`back` searches from the target to the source, under the same two maps."""
        spaces = self.spaces(source, target)[:: -1 if back else 1]
        x, y = (self.mapped(*space) for space in spaces)
        key = "penalties", *(space.key for space in spaces), rule
        known = in_memory(key, lambda: Knowledge(len(y), rule), lambda _: 5 * len(y))
        return Retriever(x, y, faiss_search, rule, known)

    def _whitening(self, language: str) -> Matrix:
        """Always over the same words, however few of them this view has."""

        def compute() -> Matrix:
            top = self.folder.vocabulary(self.record, language, FREQUENT_WORDS).vectors
            return whitening(self.preparation(language)(top))

        key = "whitening", self.record.inputs[language].sha256, self.record.config.recipe.prepare
        return in_memory(key, compute, lambda matrix: matrix.nbytes)
