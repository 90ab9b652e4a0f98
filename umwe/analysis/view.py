"""Opens a run's words under one set of its maps, which is what all analysis works on."""

import hashlib
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from umwe.analysis import indexes
from umwe.analysis.cache import in_memory
from umwe.analysis.indexes import MappedRows, large_index, penalties_of, small_index
from umwe.core import progress
from umwe.core.alignment import Alignment
from umwe.core.choices import Pair, Retrieval, Stage
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, Rows
from umwe.core.procrustes import whitening
from umwe.core.retrieval.index import Index
from umwe.core.retrieval.retriever import Retriever
from umwe.core.retrieval.spelling import SpellingRetriever
from umwe.core.threads import parallel_steps
from umwe.core.vocabulary import FREQUENT_WORDS, Preparation, Spelling, Vocabulary
from umwe.data.files.atomic import digest
from umwe.data.files.tensors import tensor_names
from umwe.data.vectors.stored import load_words
from umwe.runs.folder import RunFolder
from umwe.runs.integrity import check_maps
from umwe.runs.maps import load_alignment

# Beyond this, bounding every word's hubness takes longer than training, so it waits for a need.
MOST_WORDS_PREPARED = 500_000

Item = TypeVar("Item")
Result = TypeVar("Result")


class Space(NamedTuple):
    """A language under one map. `key` names the mapped vectors by their content."""

    language: str
    matrix: Matrix
    key: Hashable


class View:
    """One run, seen under its finished maps or a checkpoint's, over all its words or the first.

    It is cheap to make. What it loads is kept in the shared cache, under keys that name content.
    """

    def __init__(
        self,
        folder: RunFolder,
        stage: Stage | None = None,
        checkpoint: str | None = None,
        limit: int | None = None,
    ):
        """Open the finished maps at a `stage`, or a checkpoint's, over the first `limit` words."""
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
        """Names these maps and words, for the keys of cached results."""
        return self.record.id, digest(self.file), self.stage or self.checkpoint, self.limit

    @cached_property
    def alignment(self) -> Alignment:
        """The maps themselves."""
        return in_memory(
            ("alignment", self.key, self.file),
            lambda: load_alignment(
                self.file, self.stage, self.record, self._whitening, self.checkpoint
            ),
            lambda _: 3 * self.file.stat().st_size,
        )

    def frequent(self) -> "View":
        """Return the same maps over the frequent words alone, or this view if it has no more."""
        if self.limit or all(x.words <= FREQUENT_WORDS for x in self.record.inputs.values()):
            return self
        return View(self.folder, self.stage, limit=FREQUENT_WORDS)

    def provisional(self) -> "View | None":
        """Return a view of the frequent words, to show first where the whole run takes a while.

        Its accuracy is higher than the run's, so results from it must be marked as provisional.
        """
        return self.frequent() if not self.limit and self.is_large(*self.languages) else None

    def size(self, language: str) -> int:
        """Return how many of a language's words this view covers."""
        words = self.record.inputs[language].words
        return min(words, self.limit or words)

    def is_large(self, *languages: str) -> bool:
        """Tell whether any of these languages has so many words that a full search takes long."""
        return any(self.size(language) > indexes.LARGE_WORDS for language in languages)

    @property
    def good_languages(self) -> list[str]:
        """The languages that aligned."""
        return [x for x, verdict in self.record.languages.items() if verdict.aligned]

    @property
    def has_maps(self) -> bool:
        """Whether the run kept maps at this stage. One that ran no MAT has no state after it."""
        return any(name.startswith(f"{self.stage}/") for name in tensor_names(self.file))

    @cached_property
    def seeds(self) -> dict[Pair, Rows]:
        """The word pairs that the run started from, as a lexicon for each pair of languages."""
        return self.folder.seeds()

    def check(self, *languages: str) -> None:
        """Raise an InputError unless these are different languages of the run."""
        for language in languages:
            if language not in self.languages:
                raise InputError(
                    f"The run {self.folder.name} has no language {language!r}. "
                    f"It has {', '.join(self.languages)}."
                )
        if len(set(languages)) < len(languages):
            raise InputError(f"The source and the target are both {languages[0]}.")

    def aligned(self, source: str, target: str) -> bool:
        """Tell whether this pair's translations can be trusted at all."""
        return self.record.aligned(source, target)

    def spelling(self, language: str) -> Spelling:
        """Return the rule by which this language's words are normalised."""
        return Spelling(language, self.record.inputs[language].keep_case)

    def words_key(self, language: str) -> tuple[Hashable, ...]:
        """Name a language's words by their content, for the keys of cached results."""
        return self.record.inputs[language].sha256, self.spelling(language), self.limit

    def words(self, language: str) -> np.ndarray:
        """Return a language's words in frequency order, as an array of strings."""

        def load() -> np.ndarray:
            if self.is_large(language):  # Its vectors are only mapped, so share its words.
                return np.array(self.vocabulary(language).words, object)
            return np.array(load_words(self._vectors_file(language))[: self.limit], object)

        return in_memory(("words", self.words_key(language)), load, lambda words: 70 * len(words))

    def vocabulary(self, language: str) -> Vocabulary:
        """Return a language's words with their raw vectors."""
        return in_memory(
            ("vocabulary", self.words_key(language)),
            lambda: self.folder.vocabulary(self.record, language, self.limit),
            lambda made: 150 * len(made) + made.vectors.nbytes * made.vectors.flags.owndata,
        )

    def preparation(self, language: str) -> Preparation:
        """Return what turns a language's raw vectors into those that the maps apply to."""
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
        """Return some of a language's unit vectors, in its own space or under a map."""
        return self.preparation(language)(self.vocabulary(language).vectors[rows], matrix)

    def mapped(self, language: str, matrix: Matrix | None = None, key: Hashable = None) -> Matrix:
        """Return all of a language's unit vectors. A joint run's are shared by all its pairs."""
        key = "mapped", key or self.space_key(language, matrix)
        return in_memory(
            key, lambda: self.unit_vectors(language, slice(None), matrix), lambda m: m.nbytes
        )

    def space_key(self, language: str, matrix: Matrix | None = None) -> tuple[Hashable, ...]:
        """Name a language's vectors under a map by their content, for the keys of results."""
        prepared = self.record.config.recipe.prepare, *self.record.inputs[language].normalisation
        mapping = None if matrix is None else hashlib.sha256(matrix.tobytes()).hexdigest()
        return self.words_key(language), prepared, mapping

    def pair(self, source: str, target: str) -> tuple[Matrix, Matrix]:
        """Return the two matrices that carry a pair's languages into one space."""
        first, second = self.spaces(source, target)
        return first.matrix, second.matrix

    def spaces(self, source: str, target: str) -> list[Space]:
        """Return the source and the target, each with its map for this pair."""

        def compute() -> list[Space]:
            sides = zip((source, target), self.alignment.pair(source, target))
            return [Space(x, matrix, self.space_key(x, matrix)) for x, matrix in sides]

        key = "spaces", self.key, source, target
        return in_memory(key, compute, lambda spaces: 2 * spaces[0].matrix.nbytes)

    def index(self, language: str, matrix: Matrix | None = None, key: Hashable = None) -> Index:
        """Return a language's search index, in its own space or under a map."""
        key = key or self.space_key(language, matrix)
        if not self.is_large(language):
            return small_index(key, self.mapped(language, matrix, key))
        file, words = self._vectors_file(language), self.size(language)
        return large_index(key, MappedRows(file, words, self.preparation(language), matrix))

    def retriever(
        self, source: str, target: str, rule: Retrieval = "csls", back: bool = False
    ) -> Retriever:
        """Return a pair's retriever. `back` searches from target to source, under the same maps."""
        origin, destination = self.spaces(source, target)[:: -1 if back else 1]
        sources, targets = self.index(*origin), self.index(*destination)
        if rule == "cosine":
            return Retriever(sources, targets, None)
        known = penalties_of((origin.key, destination.key), sources, targets, rule == "invsoftmax")
        retriever = Retriever(sources, targets, known)
        if rule == "spelling":
            words = self.words(origin.language), self.words(destination.language)
            return SpellingRetriever(retriever, *words)
        return retriever

    def prepare_searches(self) -> None:
        """Do the groundwork for a joint run's large languages now, so that no first word waits.

        That is their indexes, and the bounds on hubness between the first language and the others.
        """
        if not self.record.config.joint:
            return
        first, *others = self.languages
        for other in progress.steps([x for x in others if self.is_large(first, x)]):
            for back in (False, True):
                self.retriever(first, other, back=back)  # It stores the indexes and loose bounds.
            if max(self.size(first), self.size(other)) <= MOST_WORDS_PREPARED:
                self.prepare_pair(first, other)

    def prepare_pair(self, source: str, target: str) -> None:
        """Do a pair's groundwork ahead of time, which makes each later word quicker."""
        for back in progress.steps((False, True)):
            self.retriever(source, target, back=back).tighten_all()

    def _vectors_file(self, language: str) -> Path:
        return self.folder.vectors_file(self.record.inputs[language].sha256)

    def _whitening(self, language: str) -> Matrix:
        """Return a language's whitening matrix, from the same words whatever the view's limit."""

        def compute() -> Matrix:
            top = self.folder.vocabulary(self.record, language, FREQUENT_WORDS).vectors
            return whitening(self.preparation(language)(top))

        key = "whitening", self.record.inputs[language].sha256, self.record.config.recipe.prepare
        return in_memory(key, compute, lambda matrix: matrix.nbytes)


def for_each_pair(
    function: Callable[[Item], Result], pairs: Sequence[Item], *views: View
) -> list[Result]:
    """Do some work for each of several language pairs of these views, and report the progress.

    Small pairs are worked on side by side. Large ones take turns, to keep memory within bounds.
    """
    if any(view.is_large(*view.languages) for view in views):
        return [function(pair) for pair in progress.steps(pairs)]
    return parallel_steps(function, pairs)
