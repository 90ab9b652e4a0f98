"""Reading a bilingual dictionary: a source word and one translation on each line."""

from pathlib import Path

from umwe.core.choices import Pair
from umwe.core.vocabulary import Spelling
from umwe.data.bundled import LANGUAGES
from umwe.data.tables import read_table

HEADINGS = {"source", "src", "word", "from", "target", "tgt", "translation", "to"}
TITLE_ROWS = 5


def read_dictionary(path: Path, source: Spelling, target: Spelling) -> list[Pair]:
    rows = read_table(path, columns=2)
    for number, row in enumerate(rows[:TITLE_ROWS]):
        if all(c.lower() in HEADINGS or _names(c, s) for c, s in zip(row, (source, target))):
            rows = rows[number + 1 :]
            break
        if all(map(_names, row, (target, source))):  # The header says that the columns are swapped.
            rows = [row[::-1] for row in rows[number + 1 :]]
            break
    return list(dict.fromkeys((source(a), target(b)) for a, b in rows))


def _names(cell: str, spelling: Spelling) -> bool:
    names = spelling.language, LANGUAGES.get(spelling.language, "")
    return cell.lower() in map(str.lower, names)
