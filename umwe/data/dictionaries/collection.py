"""A folder of MUSE-named dictionaries: which file is for learning, and which for testing."""

import warnings
import zlib
from dataclasses import dataclass
from pathlib import Path

from umwe.core.choices import Pair, pair_name
from umwe.core.vocabulary import Vocabulary
from umwe.data.bundled import DICTIONARIES
from umwe.data.dictionaries.bilingual import is_wrong_way_round, read_dictionary

LEARN, TEST = ".0-5000", ".5000-6500"
ENDINGS = (".txt", ".txt.gz", ".tsv", ".csv", ".xlsx")
# A lone dictionary with fewer source words is a seed list, and all of it is learned from.
WORTH_SPLITTING = 500


@dataclass(frozen=True)
class Gold:
    folder: Path = DICTIONARIES

    @property
    def name(self) -> str:
        return "FreeDict (bundled)" if self.folder == DICTIONARIES else self.folder.name

    def test_file(self, source: str, target: str) -> Path | None:
        return self._file(source, target, TEST) or self._file(source, target, "")

    def learning_file(self, source: str, target: str) -> Path | None:
        return self._file(source, target, LEARN)

    def for_learning(self, source: Vocabulary, target: Vocabulary) -> list[Pair]:
        """From the pair's own file, or else from the opposite direction's."""
        return self._learnable(source, target) or [
            (a, b) for b, a in self._learnable(target, source)
        ]

    def _learnable(self, source: Vocabulary, target: Vocabulary) -> list[Pair]:
        languages = source.spelling.language, target.spelling.language
        if not (path := (split := self.learning_file(*languages)) or self._file(*languages, "")):
            return []
        pairs, turned = read_gold(path, source, target)
        if turned:
            warnings.warn(wrong_way_round(path), stacklevel=2)
        if split or len({word for word, _ in pairs}) < WORTH_SPLITTING:
            return pairs
        return [(word, other) for word, other in pairs if zlib.crc32(word.encode()) % 4]

    def _file(self, source: str, target: str, part: str) -> Path | None:
        paths = (self.folder / f"{pair_name(source, target)}{part}{end}" for end in ENDINGS)
        return next(filter(Path.is_file, paths), None)


def read_gold(path: Path, source: Vocabulary, target: Vocabulary) -> tuple[list[Pair], bool]:
    """The pairs, source first, and whether the file had them the other way round."""
    pairs = read_dictionary(path, source.spelling, target.spelling).pairs
    if is_wrong_way_round(pairs, source, target):
        return [(a, b) for b, a in pairs], True
    return pairs, False


def wrong_way_round(path: Path) -> str:
    return f"{path.name} is the wrong way round, so its two columns were swapped."
