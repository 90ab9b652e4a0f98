"""A likely cause for each wrong translation, by rules that need no knowledge of a language."""

import numpy as np
import pandas as pd
from anyascii import anyascii
from rapidfuzz.distance import Levenshtein, Prefix

from umwe.analysis.search import faiss_search
from umwe.analysis.translation.lookup import unaccented
from umwe.analysis.view import View
from umwe.core.choices import Pair
from umwe.core.linalg import Rows, identity
from umwe.core.vocabulary import FREQUENT_WORDS

RULES_VERSION = 1
HUB, NEAR_RANK, COMMON_RANK, RARE_RANK = 5, 10, 2500, 8000
SURE, AKIN = 0.2, 0.2
MOST_VOTERS, OWN_NEIGHBOURS = 4, 10

# In the order in which they are tried.
CAUSES = {
    "another form": "The prediction shares its stem with a gold translation.",
    "copied spelling": "The prediction is spelled like the word itself.",
    "wrong language": "The word or the prediction belongs to another of the run's languages: "
    "it and most of its neighbours are common there, and far rarer here.",
    "name or number": "There is a digit; or the word is spelled much like its gold translation, "
    "and lies among words that both languages spell alike, as names do.",
    "dictionary gap": "The prediction is probably right too: its CSLS, plus 0.3 times the share "
    f"of the other languages that translate it as they do the word, is {SURE} or more.",
    "hub": f"The prediction is the first choice of {HUB} or more source words.",
    "near miss": f"A gold translation is among the first {NEAR_RANK} candidates, or has "
    f"a cosine of {AKIN} or more with the prediction.",
    "rare word": f"The word, or every gold translation, is past frequency rank {RARE_RANK:,}.",
    "unexplained": "None of the rules applies.",
}


def find_causes(view: View, pair: Pair, errors: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Each error's place in CAUSES, and how many other languages agree with its prediction.

    `errors` has the rows `source` and `predicted`, a list of `gold` rows, `rank`, `attracts` and
    `csls`.
    """
    if errors.empty:
        return np.zeros(0, int), np.zeros(0, int)
    (a, b), sources, predicted = pair, errors["source"].to_numpy(), errors["predicted"].to_numpy()
    words, said = view.words(a)[sources], view.words(b)[predicted]
    gold = [view.words(b)[rows] for rows in errors["gold"]]
    votes, voters = _votes(view, pair, sources, predicted)
    likeness = np.array([max(_likeness(w, g) for g in answers) for w, answers in zip(words, gold)])
    digits = np.array([any(map(str.isdigit, w + p)) for w, p in zip(words, said)])
    own = view.mapped(b)
    akin = [(own[rows] @ own[row]).max() >= AKIN for rows, row in zip(errors["gold"], predicted)]
    rules = [
        [any(same_stem(p, g) for g in answers) for p, answers in zip(said, gold)],
        [unaccented(w) == unaccented(p) for w, p in zip(words, said)],
        _foreign(view, a, sources) | _foreign(view, b, predicted),
        digits | ((likeness >= 0.55) & (_namelike(view, pair, sources) >= 0.15)),
        errors["csls"] + 0.3 * votes / max(voters, 1) >= SURE,
        errors["attracts"] >= HUB,
        (errors["rank"].to_numpy() <= NEAR_RANK) | akin,
        np.maximum(sources, [min(rows) for rows in errors["gold"]]) >= RARE_RANK,
    ]
    applies = [np.asarray(rule, bool) for rule in rules]
    return np.select(applies, range(len(rules)), len(rules)), votes


def same_stem(first: str, second: str) -> bool:
    a, b = unaccented(first), unaccented(second)
    shared, shorter, longer = Prefix.similarity(a, b), *sorted([len(a), len(b)])
    by_ending = shared >= max(3, shorter - 2, longer / 2) or shared >= max(5, 0.6 * longer)
    return a == b or by_ending or (shorter >= 5 and _likeness(a, b) >= 0.8)


def _likeness(first: str, second: str) -> float:
    return Levenshtein.normalized_similarity(anyascii(first).lower(), anyascii(second).lower())


def _foreign(view: View, language: str, rows: Rows) -> np.ndarray:
    space = view.mapped(language)
    around = faiss_search(space[rows], space, OWN_NEIGHBOURS + 1)[1]  # Each word comes first.
    words, limits = view.words(language)[around.ravel()], np.minimum(around / 3, COMMON_RANK)
    foreign = np.zeros(len(rows), bool)
    for other in (x for x in view.languages[:12] if x != language):
        ranks = view.frequent().vocabulary(other).rows
        commoner = np.reshape([ranks.get(word, np.inf) for word in words], around.shape) < limits
        foreign |= commoner[:, 0] & (commoner.mean(1) > 0.5)
    return foreign


def _namelike(view: View, pair: Pair, rows: Rows) -> np.ndarray:
    """A regression's guess, from a vector, at whether the other language has its spelling."""
    own, other = (map(anyascii, view.words(language)[:FREQUENT_WORDS]) for language in pair)
    spelled, space = set(other), view.mapped(pair[0])
    shared, top = np.array([word in spelled for word in own], np.float32), space[:FREQUENT_WORDS]
    weights = np.linalg.solve(
        top.T @ top + 30 * identity(top.shape[1]), top.T @ (shared - shared.mean())
    )
    return space[rows] @ weights + shared.mean()


def _votes(view: View, pair: Pair, sources: Rows, predicted: Rows) -> tuple[np.ndarray, int]:
    voters = [x for x in view.languages if x not in pair and all(view.aligned(y, x) for y in pair)]

    def nearest(language: str, rows: Rows, voter: str) -> Rows:
        forward, backward = view.pair(language, voter)
        words = view.frequent().mapped(voter, backward)
        return faiss_search(view.unit_vectors(language, rows, forward), words, 1)[1][:, 0]

    votes = np.zeros(len(sources), int)
    for voter in voters[:MOST_VOTERS]:
        votes += nearest(pair[0], sources, voter) == nearest(pair[1], predicted, voter)
    return votes, len(voters[:MOST_VOTERS])
