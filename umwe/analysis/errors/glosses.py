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


def glosses(view: View, words: Iterable[str], language: str, reader: str) -> dict[str, str]:
    """Explain a language's known words in the reader's language. Some may have no gloss."""
    words = list(dict.fromkeys(words))
    if language == reader or not words:
        return {}
    listed, found = _bundled_senses(language, reader), {}
    for word, nearest in zip(words, _nearest(view, words, language, reader)):
        senses = listed.get(word, [])
        # The run's neighbours say which of the dictionary's senses are the usual ones.
        usual = [other for other in nearest if other in senses] or senses
        shown = [usual_capitals(x, reader) for x in usual or nearest if not is_obscene(x, reader)]
        if shown:
            found[word] = ", ".join(shown[:SENSES]) if senses else GUESSED + shown[0]
    return found


def _nearest(view: View, words: list[str], language: str, reader: str) -> list[list[str]]:
    if reader not in view.languages or not view.aligned(language, reader):
        return [[] for _ in words]
    known, (forward, backward) = view.vocabulary(language).rows, view.pair(language, reader)
    queries = view.unit_vectors(language, np.array([known[word] for word in words]), forward)
    _, rows = faiss_search(queries, view.frequent().mapped(reader, backward), NEIGHBOURS)
    return view.words(reader)[rows].tolist()


@lru_cache(16)
def _bundled_senses(language: str, reader: str) -> dict[str, list[str]]:
    gold, senses = Gold(), defaultdict(list)
    for path in filter(
        None, [gold.learning_file(language, reader), gold.test_file(language, reader)]
    ):
        for word, sense in read_dictionary(path).pairs:
            senses[word].append(sense)
    return dict(senses)
