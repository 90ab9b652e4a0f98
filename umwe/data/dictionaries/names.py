"""Reads from a gold file's name which languages it is for, and whether it is to learn or to test.

MUSE writes `en-de.0-5000.txt`, VecMap `en-it.train.txt` and `en-de.rg65.txt`, xling-eval
`yacle.test.freq.2k.en-de.tsv`, and people `ES_PT.CSV` or `Spanish to Portuguese.xlsx`.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from umwe.core.choices import Pair
from umwe.data.languages import find_language

LEARN, TEST = ".0-5000", ".5000-6500"
PARTS = {
    LEARN: re.compile(r"(^|[-_. ])(0-5000|train|training|learn|seed|seeds)(?=$|[-_. ])"),
    TEST: re.compile(r"(^|[-_. ])(5000-6500|test|testing)(?=$|[-_. ])"),
}
ENDING = re.compile(r"(\.(txt|tsv|tab|csv|xlsx|xlsm|dict|gz|bz2|xz|zip))+$", re.IGNORECASE)


class GoldName(NamedTuple):
    """What the name of a dictionary or a similarity set says."""

    words: list[str]
    """The name's words, in lower case, without the part and the ending."""
    part: str
    """LEARN, TEST, or "" for a file that is not split."""

    @classmethod
    def parse(cls, file_name: str) -> "GoldName":
        """Take a file's name apart."""
        text, part = stem(file_name).casefold(), ""
        for candidate, pattern in PARTS.items():
            # A language may itself be called "test", as in `test-en.txt`.
            if pattern.search(text) and len(_split(pattern.sub("", text, 1))) != 1:
                text, part = pattern.sub("", text, 1), candidate
                break
        return cls(_split(text), part)

    def is_for(self, source: str, target: str) -> bool:
        """Return whether the name has the source's language and then the target's."""
        return any(
            same_language(first, source) and same_language(second, target)
            for first, second in pairwise(self.words)
        )

    @property
    def known_pair(self) -> Pair | None:
        """The codes of the first two neighbouring words that are listed languages."""
        for first, second in pairwise(map(find_language, self.words)):
            if first and second and first != second:
                return first.code, second.code
        return None


def stem(file_name: str) -> str:
    """Return a file's name without endings such as .csv.gz."""
    return ENDING.sub("", file_name)


def same_language(first: str, second: str) -> bool:
    """Return whether two names mean one language, as "Spanish", "español" and "es" do."""
    if first.casefold() == second.casefold():
        return True
    language = find_language(first)
    return language is not None and language == find_language(second)


def _split(text: str) -> list[str]:
    """Split a name into words. Beside a hyphen, `_` is part of a language's name: `en_old-de`."""
    words = re.findall(r"[^-–→. ]+" if "-" in text else r"[^_–→. ]+", text)
    if len(words) == 1:
        words = re.split(r"(?<=[a-z]{2})2(?=[a-z]{2})", words[0])
    return [word for n, word in enumerate(words) if word != "to" or n in (0, len(words) - 1)]
