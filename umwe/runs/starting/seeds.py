"""Gather the word pairs that a supervised or weakly supervised run starts from."""

from collections.abc import Callable, Collection, Sequence
from itertools import combinations

import numpy as np

from umwe.core.choices import Pair, pair_name
from umwe.core.errors import InputError
from umwe.core.linalg import Rows
from umwe.core.settings.config import Config
from umwe.core.vocabulary import FREQUENT_WORDS, Vocabulary, find_pairs
from umwe.data.bundled import DICTIONARIES
from umwe.data.dictionaries.collection import IDENTICAL, Gold, read_gold
from umwe.runs.review.entries import Entry

FEWEST_PAIRS = 25
MOST_SOURCE_WORDS = 5000


def gather_seeds(
    languages: Sequence[str],
    new: Collection[str],
    vocabulary: Callable[[str], Vocabulary],
    config: Config,
    gold: Gold,
) -> dict[Pair, Rows]:
    """Return (2, pairs) vocabulary rows for each pair of languages that has enough word pairs.

    Only pairs with a `new` language count. The rest are left to adversarial training.
    """
    if config.start == "adversarial":
        return {}
    wanted = [(a, b) for s in config.systems(languages) for a, b in combinations(s, 2)]
    seeds = {}
    for a, b in (pair for pair in wanted if set(pair) & set(new)):
        source, target = vocabulary(a), vocabulary(b)
        if config.start == "identical":
            words = [(word, word) for word in source.words[:FREQUENT_WORDS]]
        else:
            words = gold.for_learning(source, target)
        rows = trainable_rows(words, source, target)
        if rows.shape[1] >= FEWEST_PAIRS:
            seeds[a, b] = rows
        elif config.supervised or (words and config.start == "dictionary"):
            raise InputError(
                f"{gold.name}: {rows.shape[1]} pairs for {pair_name(a, b)} have both words among "
                f"the {FREQUENT_WORDS:,} most frequent, and {FEWEST_PAIRS} are needed. "
                f"The file is {pair_name(a, b)}.txt, with {a} in its first column."
            )
    if not seeds:
        what = "words spelled alike" if config.start == "identical" else f"pairs in {gold.name}"
        raise InputError(f"No two of these languages have {FEWEST_PAIRS} {what}.")
    return seeds


def given_entries(
    pairs: Collection[Pair], vocabulary: Callable[[str], Vocabulary], gold: Gold
) -> list[Entry]:
    """List every word pair that the user gave for these pairs of languages, learned or not."""
    if gold.path in (DICTIONARIES, IDENTICAL):
        return []
    entries = []
    for pair in dict.fromkeys([*pairs, *((b, a) for a, b in pairs)]):
        if path := gold.given_file(*pair):
            given = read_gold(path, *map(vocabulary, pair)).pairs
            entries += [Entry(pair_name(*pair), *words, "given") for words in given]
    return entries


def trainable_rows(words: Sequence[Pair], source: Vocabulary, target: Vocabulary) -> Rows:
    """Return the (2, pairs) rows of those word pairs that a trainer can learn from."""
    rows = find_pairs(words, source, target)
    rows = rows[:, (rows < FREQUENT_WORDS).all(0)]  # The trainer loads no more.
    return rows[:, np.isin(rows[0], np.unique(rows[0])[:MOST_SOURCE_WORDS])]
