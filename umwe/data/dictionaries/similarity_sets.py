"""Reads word-similarity sets, such as SemEval-2017 and SimLex-999, and analogy questions."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from umwe.core.choices import Pair
from umwe.core.errors import InputError
from umwe.data.dictionaries.columns import Sheet, choose_columns, take_pairs
from umwe.data.dictionaries.headings import SCORE_HEADINGS, column_headed, find_header
from umwe.data.dictionaries.tables import read_rows, split_rows
from umwe.data.files.input_file import InputFile, parse_number

# Beside these headings, a column of numbers does not make a word list a similarity set.
DICTIONARY_HEADINGS = ("translation", "translations", "gold", "gloss", "meaning")
COUNT_HEADINGS = ("count", "frequency", "rank", "id")


class SimilaritySet(NamedTuple):
    """Pairs of words with their human scores, and an account of what was left out."""

    scores: list[tuple[str, str, float]]
    skipped: Counter[str]
    unused_columns: list[str]


class Analogies(NamedTuple):
    """Questions `a b c d`, for "a is to b as c is to d", and the lines that were none."""

    questions: list[list[str]]
    skipped: Counter[str]


def is_similarity_set(file: InputFile) -> bool:
    """Return whether most lines have two words and then a score."""
    if not file.most_lines(lambda line: 2 <= line.words <= 12 and line.numbers >= 1):
        return False
    rows = split_rows(file.lines)
    header = find_header(rows, ("", ""))
    if header is not None and header + 1 == len(rows):
        return False
    sheet = Sheet.from_rows(file.name, rows, ("", ""))
    if column_headed(sheet.headings, DICTIONARY_HEADINGS) is not None:
        return False
    return _score_column(sheet, choose_columns(sheet, ("", ""))) is not None


def read_similarities(path: Path, languages: Pair = ("", "")) -> SimilaritySet:
    """Read two words and a score from each line. A header may name the columns' languages."""
    sheet, skipped = Sheet.from_rows(path.name, read_rows(path), languages), Counter[str]()
    word_columns = choose_columns(sheet, languages)
    score_column = _score_column(sheet, word_columns)
    if score_column is None:
        raise InputError(f"{path.name}: no line has two words and then a number.")
    scores = []
    for row, first, second in take_pairs(sheet, word_columns, skipped):
        written = row.cell(score_column)
        score = parse_number(written)
        if not written:
            skipped["no score"] += 1
        elif score is not None:
            scores.append((first, second, score))
        else:
            raise InputError(
                f"{path.name}, line {row.line:,}: the score of {first!r} and {second!r} is "
                f"{written!r}, which is no number."
            )
    if not scores:
        raise InputError(f"{path.name}: no line has two words and then a number.")
    return SimilaritySet(scores, +skipped, sheet.unused_columns([*word_columns, score_column]))


def is_analogies(path: Path) -> bool:
    """Return whether a file holds analogy questions, going by its name."""
    return bool(re.search("questions|analog", path.name, re.IGNORECASE))


def read_analogies(path: Path) -> Analogies:
    """Read four words from each line. A line that begins with a colon is a section's title."""
    rows = [row.filled for row in read_rows(path) if not row.filled[0].startswith(":")]
    questions = [words for words in rows if len(words) == 4]
    if not questions:
        raise InputError(f"{path.name}: no line has the four words of an analogy.")
    return Analogies(questions, +Counter({"not four words": len(rows) - len(questions)}))


def _score_column(sheet: Sheet, word_columns: tuple[int, int]) -> int | None:
    """Return the column headed as the score, or else the first with numbers after the words."""
    headed = column_headed(sheet.headings, SCORE_HEADINGS)
    if headed is not None:
        return headed
    counts = column_headed(sheet.headings, COUNT_HEADINGS)
    later = range(max(word_columns) + 1, sheet.width)
    return next((n for n in later if n != counts and sheet.holds_numbers(n)), None)
