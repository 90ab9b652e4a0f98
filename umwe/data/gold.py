"""A folder of MUSE-named dictionaries: which file is for learning, and which for testing."""

import zlib
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from umwe.core.choices import Pair, pair_name
from umwe.core.errors import InputError
from umwe.core.vocabulary import Spelling
from umwe.data.bundled import DICTIONARIES
from umwe.data.dictionaries import read_dictionary

LEARN, TEST = ".0-5000", ".5000-6500"
ENDINGS = (".txt", ".txt.gz", ".tsv", ".csv")
# A lone dictionary with fewer source words is a seed list, and all of it is learned from.
WORTH_SPLITTING = 500


@dataclass(frozen=True)
class Gold:
    folder: Path

    @classmethod
    def open(cls, folder: str | PathLike[str] | None) -> "Gold":
        path = DICTIONARIES if folder is None else Path(folder).expanduser()
        if not path.is_dir():
            raise InputError(f"There is no folder of dictionaries at {folder}.")
        return cls(path.resolve())

    @property
    def name(self) -> str:
        return "FreeDict (bundled)" if self.folder == DICTIONARIES else self.folder.name

    def test_file(self, source: str, target: str) -> Path | None:
        return self._file(source, target, TEST) or self._file(source, target, "")

    def for_testing(self, source: Spelling, target: Spelling) -> list[Pair]:
        path = self.test_file(source.language, target.language)
        return read_dictionary(path, source, target) if path else []

    def for_learning(self, source: Spelling, target: Spelling) -> list[Pair]:
        """From the pair's own file, or else from the opposite direction's."""
        return self._learnable(source, target) or [
            (a, b) for b, a in self._learnable(target, source)
        ]

    def _learnable(self, source: Spelling, target: Spelling) -> list[Pair]:
        if path := self._file(source.language, target.language, LEARN):
            return read_dictionary(path, source, target)
        path = self._file(source.language, target.language, "")
        pairs = read_dictionary(path, source, target) if path else []
        if len({word for word, _ in pairs}) < WORTH_SPLITTING:
            return pairs
        return [(word, other) for word, other in pairs if zlib.crc32(word.encode()) % 4]

    def _file(self, source: str, target: str, part: str) -> Path | None:
        paths = (self.folder / f"{pair_name(source, target)}{part}{end}" for end in ENDINGS)
        return next(filter(Path.is_file, paths), None)
