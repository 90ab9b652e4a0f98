"""Translates words as the user sees them: their own entries first, and then the run's predictions.

Scores, error analysis and lessons use `ranking.py` directly, and so see only predictions.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from umwe.analysis.translation.ranking import induced_dictionary, rank_translations
from umwe.analysis.view import View
from umwe.core.choices import Pair, Retrieval
from umwe.core.retrieval.spelling import SpellingRetriever
from umwe.runs.review.entries import KINDS, Kind, user_entries
from umwe.runs.review.labels import LabelStore

Entries = Mapping[str, Mapping[str, Kind]]


def translate(
    view: View,
    words: Sequence[str],
    source: str,
    target: str,
    k: int,
    rule: Retrieval = "csls",
    details: bool = False,
    labels: LabelStore | None = None,
) -> pd.DataFrame:
    """Return the rows of `rank_translations`, with the user's entries first and marked."""
    predicted = rank_translations(view, words, source, target, k, rule, details)
    return put_first(view, predicted, words, (source, target), k, rule, labels)


def put_first(
    view: View,
    predicted: pd.DataFrame,
    words: Sequence[str],
    pair: Pair,
    k: int,
    rule: Retrieval = "csls",
    labels: LabelStore | None = None,
) -> pd.DataFrame:
    """Put the user's entries for `words` ahead of their `predicted` translations, and keep k each.

    The new column `entry` holds an entry's kind, and is empty for a prediction.
    """
    entries, spell = user_entries(view.folder, pair, labels), view.spelling(pair[0])
    typed = {word: spell(word.strip(" \t\r\n")) for word in words}
    wanted = {word: entries[spelled] for word, spelled in typed.items() if spelled in entries}
    if not wanted:
        return predicted.assign(entry="")
    table = _merged(_entry_rows(view, pair, wanted, rule), predicted, list(typed))
    table["rank"] = table.groupby("word").cumcount() + 1
    return table[table["rank"] <= k].reset_index(drop=True)


def lexicon(
    view: View, source: str, target: str, words: int | None, labels: LabelStore | None = None
) -> pd.DataFrame:
    """Return the induced dictionary, in which a word with entries has a row for each of those.

    With no limit on `words`, the entries of words that the run does not know come last.
    """
    predicted = induced_dictionary(view, source, target, words)
    return replace_predictions(view, predicted, (source, target), words is None, labels)


def replace_predictions(
    view: View, predicted: pd.DataFrame, pair: Pair, add_others: bool, labels: LabelStore | None
) -> pd.DataFrame:
    """Replace an induced dictionary's rows by entries. `add_others` adds those of other words."""
    entries, listed = user_entries(view.folder, pair, labels), dict.fromkeys(predicted["word"])
    wanted = {word: found for word, found in entries.items() if add_others or word in listed}
    if not wanted:
        return predicted.assign(entry="")
    others = predicted[~predicted["word"].isin(wanted)]
    order = list(listed | dict.fromkeys(wanted))
    return _merged(_entry_rows(view, pair, wanted, "csls"), others, order)


def _merged(own: pd.DataFrame, predicted: pd.DataFrame, order: list[str]) -> pd.DataFrame:
    """Join entries and predictions under the predictions' columns, by word in the given order."""
    columns = list(dict.fromkeys([*predicted.columns, "translation", "cosine", "aligned", "entry"]))
    parts = [own[own.columns.intersection(columns)], predicted.assign(entry="")]
    table = pd.concat(parts).drop_duplicates(["word", "translation"])[columns]
    places = table["word"].map({word: place for place, word in enumerate(order)})
    return table.iloc[places.to_numpy().argsort(kind="stable")].reset_index(drop=True)


def _entry_rows(view: View, pair: Pair, entries: Entries, rule: Retrieval) -> pd.DataFrame:
    """Describe entries as a ranking does its candidates, but with no confidence.

    A word's entries of one kind are ordered by score. A pair with an unknown word has none.
    """
    table = pd.DataFrame(
        [(word, *entry) for word, found in entries.items() for entry in found.items()],
        columns=["word", "translation", "entry"],
    )
    source, target = map(view.vocabulary, pair)
    rows = np.array([source.find(word.strip(" \t\r\n")) for word in table["word"]], float)
    targets = np.array([target.rows.get(word) for word in table["translation"]], float)
    table = table.assign(
        language=pair[1],
        aligned=view.aligned(*pair),
        source_rank=_whole_numbers(rows + 1),
        frequency_rank=_whole_numbers(targets + 1),
        score=np.nan,
        cosine=np.nan,
        csls=np.nan,
        back="",
        comes_back=False,
        other_form=False,
    )
    known = ~np.isnan(rows + targets)
    if known.any():
        measures = _measure(view, pair, rows[known].astype(int), targets[known].astype(int), rule)
        for name, values in measures.items():
            table.loc[known, name] = values
    return table.iloc[np.lexsort((-table["score"], table["entry"].map(KINDS.index)))]


def _measure(
    view: View, pair: Pair, rows: np.ndarray, targets: np.ndarray, rule: Retrieval
) -> dict[str, np.ndarray]:
    """Score word pairs as the run would if they were its candidates, and translate them back."""

    def score(by: Retrieval) -> np.ndarray:
        retriever, column = view.retriever(*pair, by), targets[:, None]
        merits = retriever.cosines(rows, column) - retriever.penalties(column) / 2
        if isinstance(retriever, SpellingRetriever):
            merits += retriever.bonuses(rows, column) / 2
        return retriever.scores(rows, merits.astype(np.float32))[:, 0]

    returns = view.retriever(*pair, back=True).best_target(targets)
    return {
        "score": score(rule),
        "cosine": score("cosine"),
        "csls": score("csls"),
        "back": view.words(pair[0])[returns],
        "comes_back": returns == rows,
    }


def _whole_numbers(values: np.ndarray) -> np.ndarray:
    """Return integers, unless a value is missing, so that the ranks of other rows stay integers."""
    return values if np.isnan(values).any() else values.astype(np.int64)
