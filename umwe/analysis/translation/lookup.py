"""Finding words: by a rough spelling, as neighbours in their own language, and by analogy."""

import unicodedata
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from rapidfuzz import process
from rapidfuzz.distance import OSA

from umwe.analysis.cache import in_memory
from umwe.analysis.search import faiss_search
from umwe.analysis.view import View
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, unit

Term = tuple[str, str]
"""A word and its language."""

WITHOUT_MARKS = dict.fromkeys(range(0x300, 0x370))


def unaccented(text: str) -> str:
    return unicodedata.normalize("NFD", text.lower()).translate(WITHOUT_MARKS)


def suggest(view: View, word: str, language: str, count: int = 5) -> list[str]:
    """Words that differ only in accents or case first, then by typing errors, then longer ones."""
    view.check(language)
    words, wanted = view.words(language), unaccented(word)
    key = "unaccented", view.words_key(language)
    bare = in_memory(
        key, lambda: unaccented("\n".join(words)).split("\n"), lambda made: 70 * len(made)
    )
    slips = process.cdist([wanted], bare, scorer=OSA.distance, score_cutoff=2)[0]
    near = np.flatnonzero(slips <= (1 if len(wanted) < 6 else 2))
    rows = near[slips[near].argsort(kind="stable")].tolist()[:count]
    rows += [row for row, other in enumerate(bare) if other.startswith(wanted)][:count]
    return words[list(dict.fromkeys(rows))[:count]].tolist()


def row_of(view: View, word: str, language: str) -> int:
    view.check(language)
    if (row := view.vocabulary(language).find(word.strip(" "))) is None:
        near = suggest(view, word, language)
        hint = f" Did you mean {', '.join(near)}?" if near else ""
        raise InputError(f"{word!r} is not among the run's {language} words.{hint}")
    return row


def neighbours(view: View, word: str, language: str, k: int = 10) -> pd.DataFrame:
    """In the language's own space, before any map."""
    row, space = row_of(view, word, language), view.mapped(language)
    cosines, rows = (
        found[0] for found in faiss_search(space[[row]], space, min(k + 1, len(space)))
    )
    table = pd.DataFrame(
        {"word": view.words(language)[rows], "cosine": cosines, "frequency_rank": rows + 1}
    )
    return table[rows != row].head(k).reset_index(drop=True)


def analogy(
    view: View, plus: Sequence[Term], minus: Sequence[Term], target: str, k: int = 10
) -> pd.DataFrame:
    """The target's words nearest to a sum, leaving out the terms and their own translations."""
    view.check(target)
    terms, languages = [*plus, *minus], [language for _, language in (*plus, *minus)]
    rows = [row_of(view, *term) for term in terms]
    if not terms:
        raise InputError("An analogy needs at least one word.")
    maps = _towards(view, languages, target)
    vectors = np.concatenate(
        [view.unit_vectors(x, np.array([row]), maps[x]) for x, row in zip(languages, rows)]
    )
    wanted = unit(vectors[: len(plus)].sum(0) - vectors[len(plus) :].sum(0))
    space = view.mapped(target, maps[target])
    cosines, found = faiss_search(
        np.vstack([wanted, vectors]), space, min(k + len(terms), len(space))
    )
    table = pd.DataFrame(
        {"word": view.words(target)[found[0]], "cosine": cosines[0], "frequency_rank": found[0] + 1}
    )
    table["aligned"] = all(view.aligned(x, target) for x in languages if x != target)
    return table[~np.isin(found[0], found[1:, 0])].head(k).reset_index(drop=True)


def _towards(view: View, languages: Sequence[str], target: str) -> Mapping[str, Matrix | None]:
    """Into the space that the target has with the first other language, or else its own."""
    if not (pairs := {x: view.pair(x, target) for x in languages if x != target}):
        return {target: None}
    frame = next(iter(pairs.values()))[1]
    return {target: frame} | {
        x: own if np.array_equal(other, frame) else view.alignment.into_target(x, target) @ frame
        for x, (own, other) in pairs.items()
    }
