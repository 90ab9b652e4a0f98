"""Records a user's decisions on a run's translations, and estimates accuracy from a sample of them.

`LexiconReview` needs no dictionary. `report.Errors` reviews a dictionary's errors in the same way.
"""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from umwe.analysis.cache import in_memory
from umwe.analysis.errors.counts import sample_of
from umwe.analysis.translation.ranking import rank_translations
from umwe.analysis.view import View
from umwe.core.assessment.intervals import wilson
from umwe.core.choices import Pair, pair_name, split_pair
from umwe.core.errors import InputError
from umwe.data.display import is_content_word
from umwe.runs.review.entries import stored_entries, user_entries
from umwe.runs.review.labels import KEY, Labels, LabelStore

UNLABELLED = {"category": "", "note": "", "in_fact_right": False, "verdict": "", "correction": ""}
REVIEWED_WORDS = 5000


class Estimate(NamedTuple):
    """An accuracy in percent with its 95% interval, and how many decisions it rests on."""

    labelled: int
    p1: float
    low: float
    high: float


class LexiconReview:
    """A review of one pair's translations with no dictionary.

    It covers the content words among the 5,000 most frequent, except those that the run was given
    or that were reviewed before it was retrained.
    """

    def __init__(self, view: View, pair: Pair, store: LabelStore):
        view.check(*pair)
        self.view, self.pair, self.store = view, pair, store
        known = {*user_entries(view.folder, pair, Labels())}
        known.update(stored_entries(view.folder).reviewed.get(pair_name(*pair), []))
        words = _content_words(view, pair[0]).assign(pair=pair_name(*pair))
        self.words = words[~words["word"].isin(known)]
        """The words that are sampled from. Only a sample is translated."""

    def sample(self, size: int = 100, seed: int = 0) -> pd.DataFrame:
        """Return random words with predictions and labels. A larger sample holds a smaller."""
        return self.translated(sample_of(self.words, size, seed))

    def translated(self, words: pd.DataFrame) -> pd.DataFrame:
        """Add the run's prediction, and any label, to some rows of `words`."""
        asked = tuple(words["word"])

        def predict() -> list[str]:
            return rank_translations(self.view, asked, *self.pair, 1)["translation"].tolist()

        key = "predicted", self.view.key, self.pair, asked
        predictions = in_memory(key, predict, lambda found: 70 * len(found))
        return with_labels(words.assign(prediction=predictions), self.store)

    def estimate(self, size: int = 100, seed: int = 0) -> Estimate | None:
        """Estimate the share of right translations from the decisions that begin the sample."""
        return share_right(self.sample(size, seed))

    def label(self, word: str, **fields: Any) -> None:
        """Save the `verdict` ("right" or "wrong"), `correction`, `category` or `note` of a word."""
        found = self.translated(self.words[self.words["word"] == word])
        if found.empty:
            raise InputError(f"{word!r} is not among the words under review.")
        save_label(self.view, self.store, found.iloc[0], fields)

    def labels(self) -> pd.DataFrame:
        """Return all of the run's labels."""
        return label_table(self.store)


def label_table(store: LabelStore) -> pd.DataFrame:
    """Return all of a run's labels, whatever their pair or dictionary."""
    columns = [*KEY, *UNLABELLED]
    rows = [[getattr(label, name) for name in columns] for label in store.read()]
    return pd.DataFrame(rows, columns=columns)


def with_labels(words: pd.DataFrame, store: LabelStore) -> pd.DataFrame:
    """Add each row's label to a table of pairs, words and predictions."""
    labels, words = label_table(store).set_index(KEY), words.assign(**UNLABELLED)
    some = words[words["word"].isin(labels.index.get_level_values("word"))]
    found = some[KEY].join(labels, on=KEY, how="inner") if len(some) else some
    for name in UNLABELLED if len(found) else ():
        words.loc[found.index, name] = found[name]
    return words


def share_right(sample: pd.DataFrame) -> Estimate | None:
    """Return the share of a sample that was judged right, or None if its first row is undecided.

    Only the unbroken run of decisions at its start counts, since skipping hard cases would bias it.
    """
    count = int((sample["verdict"] != "").cummin().sum())
    if not count:
        return None
    right = int(sample["in_fact_right"].iloc[:count].sum())
    return Estimate(count, 100 * right / count, *map(float, wilson(right, count)))


def save_label(view: View, store: LabelStore, row: pd.Series, fields: dict[str, Any]) -> None:
    """Save a label that was given in Python. One that has no verdict yet is taken for "wrong"."""
    if stray := set(fields) - set(UNLABELLED):
        raise InputError(f"A label has {', '.join(UNLABELLED)}, and no {stray.pop()}.")
    changes = dict(fields)
    if "in_fact_right" in changes:
        changes["verdict"] = "right" if changes.pop("in_fact_right") else "wrong"
    if not row["verdict"] and any(changes.values()):
        changes.setdefault("verdict", "wrong")
    change_label(view, store, tuple(row[KEY]), changes)


def change_label(
    view: View, store: LabelStore, key: tuple[str, ...], changes: dict[str, Any]
) -> None:
    """Change some fields of a label. A correction is spelled as the run spells that language."""
    if correction := changes.get("correction"):
        spelled = view.spelling(split_pair(key[0])[1])(" ".join(correction.split()))
        changes = changes | {"correction": spelled}
    store.change(*key, **changes)


def correct(view: View, store: LabelStore, pair: Pair, word: str, translation: str) -> None:
    """Make a translation the user's entry for a word, known or not. "" takes their entry back."""
    view.check(*pair)
    name, word = pair_name(*pair), view.spelling(pair[0])(word.strip())
    if not word:
        raise InputError("Name the word to correct.")
    if translation.strip():
        predicted = rank_translations(view, [word], *pair, 1)["translation"]
        key = name, word, next(iter(predicted), "")
        change_label(view, store, key, {"correction": translation})
        return
    for label in store.read():
        if label.key[:2] == (name, word) and (label.correction or label.in_fact_right):
            store.change(*label.key, verdict="")
    # An entry from before a retraining is stored in the run, so a label has to overrule it.
    for earlier, kind in user_entries(view.folder, pair, store).get(word, {}).items():
        if kind != "given":
            store.change(name, word, earlier, verdict="wrong")


def _content_words(view: View, language: str) -> pd.DataFrame:
    def find() -> pd.DataFrame:
        words = view.words(language)[:REVIEWED_WORDS]
        rows = np.flatnonzero([is_content_word(w, language, row) for row, w in enumerate(words)])
        return pd.DataFrame({"word": words[rows], "frequency_rank": rows + 1})

    return in_memory(("content words", view.words_key(language)), find, lambda x: 80 * len(x))
