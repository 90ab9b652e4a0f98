"""Finds each language pair's dictionary in a folder: which file is to learn from, which to test."""

import warnings
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from umwe.core.choices import Pair
from umwe.core.errors import InputError
from umwe.core.vocabulary import FREQUENT_WORDS, Vocabulary
from umwe.data.bundled import DICTIONARIES
from umwe.data.dictionaries.bilingual import is_wrong_way_round, preview_dictionary, read_dictionary
from umwe.data.dictionaries.headings import column_of_language
from umwe.data.dictionaries.names import ENDING, LEARN, TEST, GoldName
from umwe.data.dictionaries.similarity_sets import is_similarity_set
from umwe.data.files.atomic import identity_of
from umwe.data.files.input_file import open_input
from umwe.data.files.opening import ACCOMPANYING_FILE
from umwe.data.losses import describe_losses, describe_unused

IDENTICAL = Path(__file__).with_name("identical.txt")
"""Stands for the words that two vocabularies spell alike, wherever a dictionary's path can."""

# A lone dictionary keeps words back for testing only beyond this many source words.
ALWAYS_LEARNED = 500


class GoldPairs(NamedTuple):
    """A dictionary as it was read for one direction."""

    pairs: list[Pair]
    turned: bool
    """Whether the file had the target's words first."""
    notes: list[str]
    """Sentences on what was swapped or left out."""


@dataclass(frozen=True)
class Gold:
    """The gold dictionaries in a folder, or a single one."""

    path: Path = DICTIONARIES
    """A folder, or one file."""
    both_ways: bool = False
    """Whether a direction with no file of its own is tested on the opposite one's, inverted."""
    languages: tuple[str, ...] = ()
    """The run's languages. They say what a single file is for, if its name does not."""

    @property
    def name(self) -> str:
        """What to call these dictionaries beside a score."""
        if self.path == IDENTICAL:
            return "identical"
        return "Open dictionaries (bundled)" if self.path == DICTIONARIES else self.path.name

    def files(self) -> list[Path]:
        """Return every file that was given."""
        return [self.path] if self.path.is_file() else data_files(self.path)

    def test_file(self, source: str, target: str) -> Path | None:
        """Return the pair's test file or, if its dictionary is not split, the whole one."""
        directions = [(source, target), (target, source)] if self.both_ways else [(source, target)]
        files = (self._file(*pair, part) for pair in directions for part in (TEST, ""))
        return next(filter(None, files), None)

    def learning_file(self, source: str, target: str) -> Path | None:
        """Return the file that is set aside for learning, if the pair has one."""
        return self._file(source, target, LEARN)

    def given_file(self, source: str, target: str) -> Path | None:
        """Return the file that a run learns this direction from, wholly or in part."""
        return self.learning_file(source, target) or self._file(source, target, "")

    def for_learning(self, source: Vocabulary, target: Vocabulary) -> list[Pair]:
        """Return the pairs to learn from: from this direction's file, or else the opposite's."""
        pairs = self._learnable(source, target)
        return pairs or [(b, a) for a, b in self._learnable(target, source)]

    def unused_files(self, languages: Sequence[str]) -> list[str]:
        """Say, in a sentence for each reason, which files serve no pair of these languages."""
        if self.path in (DICTIONARIES, IDENTICAL):
            return []
        used: set[Path | None] = set()
        rivals: dict[Path, Path | None] = {}  # For each file of a pair, the one that is read.
        for pair in permutations(languages, 2):
            chosen = self.test_file(*pair), self.learning_file(*pair)
            used |= {*chosen, None if chosen[1] else self._file(*pair, "")}
            for path, name in self._names.items():
                if name.is_for(*pair):
                    rival = self._file(*pair, name.part)
                    rivals[path] = chosen[0] if rival == path else rival
        unnamed = "not named for two of the run's languages"
        unused = [path for path in self.files() if path not in used]
        return describe_unused(
            {
                path: _why_unused(path, rivals[path]) if path in rivals else unnamed
                for path in unused
            }
        )

    def _learnable(self, source: Vocabulary, target: Vocabulary) -> list[Pair]:
        languages = source.spelling.language, target.spelling.language
        set_aside = self.learning_file(*languages)
        path = self.given_file(*languages)
        if not path:
            return []
        pairs, _, notes = read_gold(path, source, target)
        for note in notes:
            warnings.warn(note, stacklevel=2)
        if set_aside:
            return pairs
        # Keep up to a quarter of the source words for testing, whatever the order of the lines.
        lots = sorted({(zlib.crc32(word.encode()), word) for word, _ in pairs})
        quarter = [word for lot, word in lots if lot % 4 == 0]
        tested = set(quarter[: max(0, len(lots) - ALWAYS_LEARNED)])
        return [(word, other) for word, other in pairs if word not in tested]

    @property
    def _names(self) -> dict[Path, GoldName]:
        """What each file's name says, worked out again whenever the folder has changed."""
        return _parsed_names(self, identity_of(self.path))

    def parse_names(self) -> dict[Path, GoldName]:
        """Return what each file's name says about its languages and its part."""
        names = {path: GoldName.parse(path.name) for path in self.files()}
        if self.path.is_file():  # It was given by itself, so it serves whatever its part.
            name = names[self.path]._replace(part="")
            if self.languages and not any(name.is_for(*p) for p in permutations(self.languages, 2)):
                name = name._replace(words=self._languages_of_lone_file(name))
            names[self.path] = name
        return names

    def _languages_of_lone_file(self, name: GoldName) -> list[str]:
        """Return the languages that a file's header names, or else the two that the run has."""
        labels = preview_dictionary(self.path).labels
        columns = {column_of_language(labels, language): language for language in self.languages}
        headed = [columns[column] for column in range(len(labels)) if column in columns]
        if len(headed) >= 2:
            return headed
        if name.known_pair:
            return name.words
        if len(self.languages) == 2:
            return list(self.languages)
        raise InputError(
            f"{self.path.name} does not say which two of {', '.join(self.languages)} it is for. "
            f"Name it as in {'-'.join(self.languages[:2])}.txt, or head its columns with them."
        )

    def _file(self, source: str, target: str, part: str) -> Path | None:
        """Return the pair's dictionary of one part. Of several, the one with most pairs is it."""
        if self.path == IDENTICAL:
            return None if part else IDENTICAL
        paths = [
            path
            for path, name in self._names.items()
            if name.part == part and name.is_for(source, target) and self._is_dictionary(path, name)
        ]
        if len(paths) > 1:
            return max(paths, key=lambda path: len(read_dictionary(path).pairs))
        return paths[0] if paths else None

    def _is_dictionary(self, path: Path, name: GoldName) -> bool:
        """Return whether a file is to be read as a dictionary, which `en-de.rg65.txt` is not."""
        if path == self.path:
            return True
        if len(name.words) == 2 or not ENDING.search(path.name):
            return bool(ENDING.search(path.name))
        with open_input(path) as file:
            return not is_similarity_set(file)


@lru_cache(64)
def _parsed_names(gold: Gold, _identity: tuple[int, ...]) -> dict[Path, GoldName]:
    return gold.parse_names()


def data_files(folder: Path) -> list[Path]:
    """Return the files in a folder, leaving out hidden ones, a README and the like."""
    paths = (path for path in sorted(folder.glob("*")) if path.is_file())
    return [p for p in paths if not (ACCOMPANYING_FILE.match(p.name) or p.name.startswith("~$"))]


def read_gold(path: Path, source: Vocabulary, target: Vocabulary) -> GoldPairs:
    """Read a dictionary for two vocabularies, with the source's word first in every pair."""
    if path == IDENTICAL:
        frequent = source.words[:FREQUENT_WORDS]
        alike = [word for word in frequent if word in target.rows and any(map(str.isalpha, word))]
        return GoldPairs([(word, word) for word in alike], False, [])
    name = GoldName.parse(path.name)
    languages = source.spelling.language, target.spelling.language
    if name.is_for(*languages[::-1]) and not name.is_for(*languages):
        opposite = read_gold(path, target, source)
        return opposite._replace(pairs=[(b, a) for a, b in opposite.pairs])
    pairs, skipped, unused_columns = read_dictionary(path, source.spelling, target.spelling)
    notes = describe_losses(path.name, skipped, unused_columns)
    if not is_wrong_way_round(pairs, source, target):
        return GoldPairs(pairs, False, notes)
    if name.is_for(*languages):
        notes.append(f"{path.name} is the wrong way round, so its two columns were swapped.")
    return GoldPairs([(b, a) for a, b in pairs], True, notes)


def _why_unused(path: Path, rival: Path | None) -> str:
    """Say why a file that is named for a pair is not the one that is read."""
    if not ENDING.search(path.name):
        return "not text, CSV or .xlsx"
    with open_input(path) as file:
        if rival is None or is_similarity_set(file):
            return "a similarity set, not a dictionary"
    return f"the pair is read from {rival.name}"
