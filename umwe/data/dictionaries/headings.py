"""Finds a table's header, and tells from the headings which column holds what."""

import re
from collections.abc import Sequence

from umwe.data.bundled import LANGUAGES
from umwe.data.dictionaries.names import same_language
from umwe.data.dictionaries.tables import Row
from umwe.data.files.input_file import NUMBER
from umwe.data.languages import find_language

TITLE_ROWS = 10
# In each list, an earlier heading wins over a later one.
SOURCE_HEADINGS = (
    *("source word", "source sentence", "source text", "word 1", "word", "words", "headword"),
    *("term", "lemma", "source", "src", "original", "foreign", "sentence", "front", "from"),
)
TARGET_HEADINGS = (
    *("target word", "target sentence", "target text", "word 2", "translation", "translations"),
    *("translation 1", "target", "tgt", "trg", "gold", "gloss", "meaning", "back", "to"),
)
SCORE_HEADINGS = ("similarity", "score", "sim", "simlex 999", "rating", "human mean", "mean")
OTHER_HEADINGS = (
    *("id", "no", "nr", "index", "rank", "count", "frequency", "pos", "part of speech", "gender"),
    *("note", "notes", "comment", "comments", "example", "status", "category", "language", "pair"),
)
HEADINGS = {*SOURCE_HEADINGS, *TARGET_HEADINGS, *SCORE_HEADINGS, *OTHER_HEADINGS}
SHORTEST_CLEAR_HEADING = 4  # "to", "it" and "no" are ordinary words too.
MISSING_VALUE = re.compile(r"nan|na|n/a|null|-?inf(inity)?|#[a-z/0]+[!?]?", re.IGNORECASE)


def find_header(rows: Sequence[Row], languages: tuple[str, str]) -> int | None:
    """Return which of the first rows is the header, if any is. An unknown language is ""."""
    is_first = True
    for number, row in enumerate(rows[:TITLE_ROWS]):
        if len(row.filled) < 2 or row.is_metadata:
            continue
        below = rows[number + 1 : number + 50]
        if _has_headings(row, languages, is_first):
            return number
        if is_first and _stands_out(row, below):
            is_group_row = _has_headings(below[0], languages, False)  # Above the real headings.
            return number + is_group_row
        is_first = False
    return None


def column_headed(headings: Sequence[str], wanted: Sequence[str]) -> int | None:
    """Return the column under the first of the wanted headings that a table has."""
    plain = [plain_heading(heading) for heading in headings]
    return next((plain.index(heading) for heading in wanted if heading in plain), None)


def column_of_language(headings: Sequence[str], language: str) -> int | None:
    """Return the column that is headed by a language's name or code."""
    columns = (n for n, heading in enumerate(headings) if _names_language(heading, language))
    return next(columns, None)


def plain_heading(cell: str) -> str:
    """Reduce a heading to lower-case words and numbers: "Source_Word" gives "source word"."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+", cell.lower()))


def _names_language(cell: str, language: str) -> bool:
    """Return whether a cell is a language's name or code, alone or as in "English word"."""
    bare = re.sub(r"(?i)[ _](word|words|term|translation|sentence)$|\s*\(.*\)$", "", cell)
    return bool(language and bare) and same_language(bare, language)


def _has_headings(row: Row, languages: tuple[str, str], is_first: bool) -> bool:
    """Return whether two of a row's cells are known headings or the names of languages."""
    cells = row.filled
    if any(map(NUMBER.fullmatch, cells)):  # "Latin German 2.9" is a pair with its score.
        return False
    source, target = (column_of_language(cells, language) for language in languages)
    if source is not None and target is not None and source != target:
        return True
    # These are sets, so that "German, Deutsch" stays a word and its translation.
    clear, short = set[str](), set[str]()
    for cell in cells:
        meaning = _meaning(cell, languages, row.split_at_spaces)
        if meaning:
            (clear if len(cell) >= SHORTEST_CLEAR_HEADING else short).add(meaning)
    known = len(clear | short)
    if known < (len(cells) if row.split_at_spaces else 2):
        return False
    if len(clear) >= 2:
        return True
    # Among two columns, a heading beside a code may well be a word and its translation.
    are_alike = len({meaning in HEADINGS for meaning in clear | short}) == 1
    return is_first and (are_alike or len(cells) > 2)


def _meaning(cell: str, languages: tuple[str, str], split_at_spaces: bool) -> str | None:
    """Return the heading that a cell is, or the English name of the language that it names."""
    if plain_heading(cell) in HEADINGS:
        return plain_heading(cell)
    language = find_language(cell)
    if language is None:
        return next((name.title() for name in languages if _names_language(cell, name)), None)
    if len(cell) >= SHORTEST_CLEAR_HEADING:
        return language.name
    if all(find_language(name) for name in languages):  # Then other codes are just short words.
        is_likely = any(same_language(cell, name) for name in languages)
    else:
        is_likely = language.code in LANGUAGES or not split_at_spaces
    return language.name if is_likely else None


def _stands_out(row: Row, below: Sequence[Row]) -> bool:
    """Return whether a first row with unknown headings differs from the rest as a header does."""
    if not below:
        return False
    if len(row.cells) >= 3 and not any(map(NUMBER.fullmatch, row.cells)):
        for column in range(len(row.cells)):
            numbers = sum(bool(NUMBER.fullmatch(other.cell(column))) for other in below)
            if numbers >= len(below) / 2 and not MISSING_VALUE.fullmatch(row.cells[column]):
                return True
    has_one_heading = any(
        len(cell) >= SHORTEST_CLEAR_HEADING and _meaning(cell, ("", ""), True)
        for cell in row.filled
    )
    only_it_is_capitalised = _is_capitalised(row) and not any(map(_is_capitalised, below[:3]))
    return has_one_heading and only_it_is_capitalised


def _is_capitalised(row: Row) -> bool:
    return all(cell[0].isupper() for cell in row.filled)
