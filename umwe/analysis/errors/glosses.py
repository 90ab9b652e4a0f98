"""Says what foreign words mean, in a language that the user reads.

A gloss comes from the bundled dictionaries where they list the word. Otherwise it is the run's own
translation, and is marked as a guess.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from umwe.analysis.search import faiss_search
from umwe.analysis.view import View
from umwe.data.bundled import LANGUAGES
from umwe.data.dictionaries.bilingual import read_dictionary
from umwe.data.dictionaries.collection import Gold
from umwe.data.display import is_obscene, usual_capitals

GUESSED = "≈ "
SENSES, NEIGHBOURS = 2, 10


def reading_languages(view: View) -> list[str]:
    """List the languages that words can be explained in, English first where it is one."""
    bundled = LANGUAGES if set(view.languages) & set(LANGUAGES) else ()
    return sorted(dict.fromkeys([*view.languages, *bundled]), key=lambda name: name != "en")


def glosses(
    view: View, words: Iterable[str], language: str, reader: str, only_mutual: bool = False
) -> dict[str, str]:
    """Explain a language's known words in the reader's language. Some may have no gloss.

    `only_mutual` leaves out the guesses that do not translate back to their word.
    """
    words = list(dict.fromkeys(words))
    if language == reader or not words:
        return {}
    listed, found = listed_translations(language, reader), {}
    guesses = {}
    for word, nearest in zip(words, _nearest(view, words, language, reader)):
        senses = [x for x in listed.get(word, []) if not is_obscene(x, reader)]
        # The run's neighbours say which of the dictionary's senses are the usual ones.
        if usual := [other for other in nearest if other in senses] or senses:
            found[word] = ", ".join(usual_capitals(x, reader) for x in usual[:SENSES])
        elif nearest and not is_obscene(nearest[0], reader):
            guesses[word] = nearest[0]
    if only_mutual and guesses:
        returns = dict(zip(guesses, _nearest(view, list(guesses.values()), reader, language)))
        guesses = {word: guess for word, guess in guesses.items() if returns[word][0] == word}
    return found | {word: GUESSED + usual_capitals(x, reader) for word, x in guesses.items()}


def _nearest(view: View, words: list[str], language: str, reader: str) -> list[list[str]]:
    if reader not in view.languages or not view.aligned(language, reader):
        return [[] for _ in words]
    known, (forward, backward) = view.vocabulary(language).rows, view.pair(language, reader)
    queries = view.unit_vectors(language, np.array([known[word] for word in words]), forward)
    _, rows = faiss_search(queries, view.frequent().mapped(reader, backward), NEIGHBOURS)
    return view.words(reader)[rows].tolist()


@lru_cache(16)
def listed_translations(language: str, reader: str) -> dict[str, list[str]]:
    """Return what the bundled dictionaries, in either direction, give for a language's words."""
    senses = defaultdict(list)
    backwards = [(word, sense) for sense, word in _bundled_pairs(reader, language)]
    for word, sense in dict.fromkeys([*_bundled_pairs(language, reader), *backwards]):
        senses[word].append(sense)
    return dict(senses)


def _bundled_pairs(source: str, target: str) -> list[tuple[str, str]]:
    paths = Gold().learning_file(source, target), Gold().test_file(source, target)
    return [pair for path in paths if path for pair in read_dictionary(path).pairs]
