"""What all imports share: their settings, and the pairs that the imported maps learned from."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from umwe.core.choices import Method, Pair
from umwe.core.linalg import Rows
from umwe.core.settings.config import Config, configure
from umwe.core.vocabulary import find_pairs
from umwe.data.dictionaries.collection import Gold, read_gold
from umwe.data.dictionaries.names import TEST, GoldName
from umwe.runs.folder import pack_seeds
from umwe.runs.record import Input
from umwe.runs.starting.inputs import stored_vocabulary


def import_config(method: Method, max_vocab: int | None, keep_case: bool) -> Config:
    """Return the settings of an imported run, whose maps apply to the vectors as they are."""
    options = {"finish": "orthogonal", "device": "cpu", "keep_case": keep_case}
    return configure({"prepare": False}, method=method, max_vocab=max_vocab, **options)


def training_file(gold: Gold, source: str, target: str) -> Path | None:
    """Find a pair's training dictionary among those that the user says were learned from."""
    path = gold.learning_file(source, target) or gold.test_file(source, target)
    is_for_testing = path and path != gold.path and GoldName.parse(path.name).part == TEST
    return None if is_for_testing else path


class LearnedPairs:
    """Collects the word pairs that imported maps learned from, so that tests can leave them out."""

    def __init__(self, inputs: Mapping[str, Input]):
        self.rows: dict[Pair, Rows] = {}
        self._vocabulary = cache(lambda language: stored_vocabulary(language, inputs[language]))

    def add_file(self, pair: Pair, path: Path) -> None:
        """Add all the entries of a dictionary."""
        self.add_words(pair, read_gold(path, *map(self._vocabulary, pair))[0])

    def add_words(self, pair: Pair, words: Sequence[Pair]) -> None:
        """Add those of the word pairs whose two words are in the vocabularies."""
        source, target = map(self._vocabulary, pair)
        spelled = [(source.spelling(a), target.spelling(b)) for a, b in words]
        rows = find_pairs(spelled, source, target)
        if rows.size:
            self.rows[pair] = np.hstack([self.rows[pair], rows]) if pair in self.rows else rows

    def files(self) -> dict[str, bytes]:
        """Return the file in which a run keeps them, if there are any."""
        return {"seeds.safetensors": pack_seeds(self.rows)} if self.rows else {}
