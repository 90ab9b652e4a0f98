"""The best translations of some words, as a frame."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from umwe.analysis.cache import in_memory, is_on_disk, on_disk
from umwe.analysis.evaluation.accuracy import load_test_set
from umwe.analysis.translation.confidence import judge
from umwe.analysis.view import View
from umwe.core import progress
from umwe.core.choices import Pair, Retrieval
from umwe.core.errors import InputError
from umwe.core.linalg import Arrays, Rows
from umwe.core.retrieval.all_pairs import Side, survey
from umwe.core.retrieval.retriever import among, csls
from umwe.core.vocabulary import find_pairs
from umwe.data.dictionaries.collection import Gold, read_gold
from umwe.data.files.atomic import digest

DEEPEST_RANK = 100
BATCH = 2000
# Up to this many words a language, one pass over all pairs beats searching for many words.
SURVEYED_WORDS = 40_000
WORTH_A_SURVEY = 2000
WORKINGS = ["source_rank", "lead", "gap", "rival", "rarity"]


def rank_translations(
    view: View,
    words: Sequence[str],
    source: str,
    target: str,
    k: int,
    rule: Retrieval = "csls",
    details: bool = False,
) -> pd.DataFrame:
    """k rows for each distinct word, as typed. An unknown word has none."""
    view.check(source, target)
    if not 1 <= k <= DEEPEST_RANK:
        raise InputError(f"Ask for 1 to {DEEPEST_RANK} candidates, not {k}.")
    vocabulary = view.vocabulary(source)
    known = {
        word: row for word in words if (row := vocabulary.find(word.strip(" \t\r\n"))) is not None
    }
    rows = np.array(list(known.values()), np.int64)
    found = rank_rows(view, (source, target), rows, k, rule, details)
    found["word"] = np.repeat(np.array(list(known), object), min(k, len(view.words(target))))
    return found.drop(columns=WORKINGS, errors="ignore")


def induced_dictionary(view: View, source: str, target: str, words: int | None) -> pd.DataFrame:
    """The best translation of each of the most frequent words."""
    view.check(source, target)
    rows = np.arange(len(view.words(source)))[:words]

    def compute() -> pd.DataFrame:
        found = rank_rows(view, (source, target), rows, 1, "csls", True)
        return found.drop(columns=["rank", "score", *WORKINGS[1:]])

    key = "induced", view.key, source, target, len(rows)
    return in_memory(key, compute, lambda frame: 200 * len(frame)).copy()


def rank_rows(
    view: View, pair: Pair, rows: Rows, k: int, rule: Retrieval, details: bool
) -> pd.DataFrame:
    progress.report(0)
    sides = surveyed(view, pair, len(rows) >= WORTH_A_SURVEY) if rule == "csls" else None
    frames = [
        _rank(view, pair, rows[start : start + BATCH], k, rule, details, sides)
        for start in progress.steps(range(0, max(len(rows), 1), BATCH))
    ]
    return pd.concat(frames, ignore_index=True) if len(frames) > 1 else frames[0]


def is_small(view: View, pair: Pair) -> bool:
    return max(view.record.inputs[language].words for language in pair) <= SURVEYED_WORDS


def surveyed(view: View, pair: Pair, make: bool = True) -> tuple[Side, Side] | None:
    """For vocabularies small enough. It also spares the pair's retrievers their penalties."""
    if not is_small(view, pair):
        return None
    spaces = sorted(view.spaces(*pair), key=lambda space: space.language)
    key = "survey", *(space.key for space in spaces)
    if not make and not is_on_disk(key):
        return None

    def compute() -> Arrays:
        sides = survey(*(view.mapped(*space) for space in spaces))
        return {
            f"{space.language} {name}": part
            for space, side in zip(spaces, sides)
            for name, part in side._asdict().items()
        }

    arrays = on_disk(key, compute)
    source, target = (Side(arrays[f"{x} best"], arrays[f"{x} hubness"]) for x in pair)
    view.retriever(*pair).learn(target.hubness)
    view.retriever(*pair, back=True).learn(source.hubness)
    return source, target


def mark_gold(
    view: View, found: pd.DataFrame, source: str, target: str, gold: Gold
) -> pd.DataFrame:
    """Adds `in_gold`, which is missing where the dictionary does not list the word."""
    a, b = view.vocabulary(source), view.vocabulary(target)
    known = known_pairs(view, gold, (source, target))
    rows = np.array([a.find(word.strip(" \t\r\n")) for word in found["word"]], np.int64)
    right = among(
        rows, np.array([b.rows[word] for word in found["translation"]], np.int64)[:, None], known
    )
    return found.assign(in_gold=pd.arrays.BooleanArray(right[:, 0], ~np.isin(rows, known[0])))


def known_pairs(view: View, gold: Gold, pair: Pair) -> Rows:
    """Both parts of a dictionary. They explain, and score nothing."""
    test, part = load_test_set(view, gold, *pair), gold.learning_file(*pair)
    found = [test.gold] if test else [np.zeros((2, 0), np.int64)]
    if part:
        sides = view.vocabulary(pair[0]), view.vocabulary(pair[1])
        key = "learning words", digest(part), *map(view.words_key, pair)
        found.append(
            on_disk(key, lambda: {"gold": find_pairs(read_gold(part, *sides)[0], *sides)})["gold"]
        )
    return np.hstack(found)


def _rank(
    view: View,
    pair: Pair,
    rows: Rows,
    k: int,
    rule: Retrieval,
    details: bool,
    sides: tuple[Side, Side] | None,
) -> pd.DataFrame:
    retriever, back = view.retriever(*pair, rule), view.retriever(*pair, back=True)
    queries = retriever.source[rows]
    if sides and k == 1:
        best = sides[0].best[rows, None]
    else:
        merits, best = retriever.best(queries, k)
    cosines = retriever.cosines(queries, best)
    if details or rule == "csls":
        by_csls, hubness = view.retriever(*pair), back.penalties(rows)[:, None]
        scores = csls(cosines, hubness, by_csls.penalties(best))
    columns: dict[str, Any] = {
        "word": view.words(pair[0])[rows, None],
        "language": pair[1],
        "rank": np.arange(1, best.shape[1] + 1),
        "translation": view.words(pair[1])[best],
        "score": scores if rule == "csls" else retriever.scores(queries, merits),
        "cosine": cosines,
        "frequency_rank": best + 1,
        "aligned": view.aligned(*pair),
    }
    if details:
        top = scores[:, :1] if rule == "csls" else 2 * by_csls.best(queries, 1)[0] - hubness
        if sides:
            returns = sides[1].best[best]
        else:
            asked = back.source[best.ravel()]
            returns = back.best(asked, 1)[1].reshape(best.shape)
        columns |= {
            "csls": scores,
            "back": view.words(pair[0])[returns],
            "comes_back": returns == rows[:, None],
        }
        theirs = 2 * np.vecdot(back.source[best], back.target[returns]) - back.penalties(returns)
        columns["rival"] = theirs - (2 * cosines - hubness)
        columns["rarity"] = rows[:, None] / len(retriever.target)
        gaps = np.where(top - scores < 1e-5, 0, top - scores)
        columns |= {"source_rank": rows[:, None] + 1, "lead": cosines - hubness, "gap": gaps}
    flat = {name: np.broadcast_to(values, best.shape).ravel() for name, values in columns.items()}
    return pd.DataFrame(flat | judge(flat) if details else flat)
