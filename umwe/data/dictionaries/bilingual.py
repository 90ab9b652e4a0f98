"""Reading a bilingual dictionary: a source word and one translation on each line."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from umwe.core.choices import Pair
from umwe.core.errors import InputError
from umwe.core.vocabulary import Spelling, Vocabulary
from umwe.data.bundled import LANGUAGES
from umwe.data.dictionaries.tables import read_table

HEADINGS = {"source", "src", "word", "from", "target", "tgt", "translation", "to"}
HEADINGS |= {"source word", "target word", "term", "foreign"}
OWN_NAMES = {
    "de": "deutsch",
    "fr": "français",
    "es": "español",
    "it": "italiano",
    "pt": "português",
    "zh": "中文",
    "ja": "日本語",
}
TITLE_ROWS = 5


class Dictionary(NamedTuple):
    pairs: list[Pair]
    skipped: Counter[str]


def read_dictionary(path: Path, source: Spelling, target: Spelling) -> Dictionary:
    """Either language's name may be empty, if it is not known."""
    rows, skipped = read_table(path, columns=2)
    for number, row in enumerate(rows[:TITLE_ROWS]):
        swapped = all(map(_names, row, (target.language, source.language)))
        if swapped or _is_header(row, source.language, target.language):
            rows = [row[:: -1 if swapped else 1] for row in rows[number + 1 :]]
            skipped["title or header"] += number + 1
            break
    if not rows:
        raise InputError(f"{path.name} has a header and no pairs.")
    pairs = list(dict.fromkeys((source(a), target(b)) for a, b in rows))
    return Dictionary(pairs, skipped + Counter({"repeated pair": len(rows) - len(pairs)}))


def is_wrong_way_round(pairs: Sequence[Pair], source: Vocabulary, target: Vocabulary) -> bool:
    """Large vocabularies hold each other's words, but as rare ones, so ranks decide."""

    def rarity(a: str, b: str) -> float:
        return (source.rows.get(a, 1e8) + 1) * (target.rows.get(b, 1e8) + 1)

    both = [(rarity(a, b), rarity(b, a)) for a, b in pairs[:: len(pairs) // 2000 + 1]]
    forward, backward = sum(a < b for a, b in both), sum(b < a for a, b in both)
    return backward >= 2 and backward > 4 * forward


def _is_header(row: list[str], source: str, target: str) -> bool:
    """Both cells are headings, or both name a language. One of each may well be two words."""
    if row[0].lower() == row[1].lower():
        return False
    sides = ([language] if language else LANGUAGES for language in (source, target))
    named = all(any(_names(cell, x) for x in side) for cell, side in zip(row, sides))
    return named or all(cell.lower() in HEADINGS for cell in row)


def _names(cell: str, language: str) -> bool:
    return cell.lower() in (
        language.lower(),
        LANGUAGES.get(language, "").lower(),
        OWN_NAMES.get(language),
    )
