"""Finds words by a rough spelling, as neighbours in their own language, and by analogy."""

import unicodedata
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from rapidfuzz import process
from rapidfuzz.distance import OSA

from umwe.analysis.cache import in_memory
from umwe.analysis.view import View
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, unit

Term = tuple[str, str]
"""A word and its language."""

WITHOUT_MARKS = dict.fromkeys(range(0x300, 0x370))


def unaccented(text: str) -> str:
    """Return a text in lower case and without its accents."""
    return unicodedata.normalize("NFD", text.lower()).translate(WITHOUT_MARKS)


def suggest(view: View, word: str, language: str, count: int = 5) -> list[str]:
    """Suggest known words for one that may be mistyped or unfinished.

    Those that differ only in accents or case come first, then those a typing error or two away,
    then longer ones.
    """
    view.check(language)
    words, wanted = view.words(language), unaccented(word)
    key = "unaccented", view.words_key(language)
    bare = in_memory(
        key, lambda: unaccented("\n".join(words)).split("\n"), lambda made: 70 * len(made)
    )
    edits = process.cdist([wanted], bare, scorer=OSA.distance, score_cutoff=2)[0]
    # Every word of one letter is a single edit from every other, so that counts as no likeness.
    allowed = 0 if len(wanted) < 2 else 1 if len(wanted) < 6 else 2
    near = np.flatnonzero(edits <= allowed)
    rows = near[edits[near].argsort(kind="stable")].tolist()[:count]
    rows += [row for row, other in enumerate(bare) if other.startswith(wanted)][:count]
    return words[list(dict.fromkeys(rows))[:count]].tolist()


def row_of(view: View, word: str, language: str) -> int:
    """Return a word's row, or raise an error that suggests other spellings."""
    view.check(language)
    row = view.vocabulary(language).find(word.strip(" "))
    if row is None:
        near = suggest(view, word, language)
        hint = f" Did you mean {', '.join(near)}?" if near else ""
        raise InputError(f"{word!r} is not among the run's {language} words.{hint}")
    return row


def neighbours(view: View, word: str, language: str, k: int = 10) -> pd.DataFrame:
    """Return a word's k nearest words in its language's own space, before any map."""
    row, index = row_of(view, word, language), view.index(language)
    [cosines], [rows] = index.nearest(index[np.array([row])], k + 1)
    table = pd.DataFrame(
        {"word": view.words(language)[rows], "cosine": cosines, "frequency_rank": rows + 1}
    )
    return table[rows != row].head(k).reset_index(drop=True)


def analogy(
    view: View, plus: Sequence[Term], minus: Sequence[Term], target: str, k: int = 10
) -> pd.DataFrame:
    """Return the target words nearest to a sum of terms, other than the terms' translations."""
    view.check(target)
    terms, languages = [*plus, *minus], [language for _, language in (*plus, *minus)]
    rows = [row_of(view, *term) for term in terms]
    if not terms:
        raise InputError("An analogy needs at least one word.")
    maps = _maps_towards(view, languages, target)
    vectors = np.concatenate(
        [view.unit_vectors(x, np.array([row]), maps[x]) for x, row in zip(languages, rows)]
    )
    wanted = unit(vectors[: len(plus)].sum(0) - vectors[len(plus) :].sum(0))
    index = view.index(target, maps[target])
    cosines, found = index.nearest(np.vstack([wanted, vectors]), k + len(terms))
    table = pd.DataFrame(
        {"word": view.words(target)[found[0]], "cosine": cosines[0], "frequency_rank": found[0] + 1}
    )
    table["aligned"] = all(view.aligned(x, target) for x in languages if x != target)
    return table[~np.isin(found[0], found[1:, 0])].head(k).reset_index(drop=True)


def _maps_towards(view: View, languages: Sequence[str], target: str) -> Mapping[str, Matrix | None]:
    """Map every language into the space that the target shares with the first other one."""
    pairs = {x: view.pair(x, target) for x in languages if x != target}
    if not pairs:
        return {target: None}
    into_common = next(iter(pairs.values()))[1]
    maps = {target: into_common}
    for language, (own, of_target) in pairs.items():
        is_common = np.array_equal(of_target, into_common)
        maps[language] = (
            own if is_common else view.alignment.into_target(language, target) @ into_common
        )
    return maps
