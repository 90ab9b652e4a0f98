"""Cross-validating a short word list, which is too small to set a test part aside.

There are two ways to align a pair that has a list: from the list, or from a link that adversarial
training or the fallback found without it. This phase scores both on the list, keeps the better,
and records an accuracy in which no word was scored by a map, or a choice, that had seen it.
"""

from collections.abc import Mapping

import numpy as np

from umwe.core.assessment.quality import CrossValidation, Way
from umwe.core.choices import Pair, pair_name, split_pair
from umwe.core.linalg import Rows
from umwe.core.retrieval.lexicon import in_lexicon
from umwe.core.retrieval.retriever import Retriever
from umwe.core.settings.methods import System
from umwe.runs.review.entries import stored_entries
from umwe.training.fallback.starts import Starts
from umwe.training.fallback.widening import widened
from umwe.training.refinement import closed_form, contrastive
from umwe.training.refinement.systems import start_refinement
from umwe.training.runtime.threads import thread_map
from umwe.training.state import Training
from umwe.training.verdict.grouping import Grouping
from umwe.training.verdict.trials import Link

# In source words. A longer list keeps some of its words back for testing.
SHORTEST_LIST, LONGEST_LIST = 50, 500
FOLDS = 5


def cross_validate_lists(training: Training) -> Training:
    """Score each short list that the user gave, and keep the better way to align its pair."""
    journal = training.journal
    if not journal.record.learned:
        return training
    stored = stored_entries(journal.folder)
    if stored.parent:  # Corrections are no fair sample of a language's words.
        return training
    given = {frozenset(split_pair(entry.pair)) for entry in stored.entries}
    results = {}
    for pair, pairs in journal.folder.seeds().items():
        system = next((s for s in training.groupings if _serves(s, pair)), None)
        short = SHORTEST_LIST <= len(np.unique(pairs[0])) <= LONGEST_LIST
        if system and short and frozenset(pair) in given:
            journal.log("verdict", note=f"cross-validating the list for {pair_name(*pair)}")
            results[pair_name(*pair)] = _cross_validate(training, system, pair, pairs)
    if results:
        journal.update(cross_validation=results)
    return training


def choose_in_each_fold(right: Mapping[Way, np.ndarray], folds: np.ndarray) -> np.ndarray:
    """Say which words are right, if each fold takes the way that does best on the other folds."""
    chosen = np.zeros(len(folds), bool)
    for fold in np.unique(folds):
        way = max(right, key=lambda way: right[way][folds != fold].sum())
        chosen[folds == fold] = right[way][folds == fold]
    return chosen


def _serves(system: System, pair: Pair) -> bool:
    """Say whether a system learns this direction: a baseline's systems have one each."""
    return tuple(language for language in system if language in pair) == pair


def _cross_validate(training: Training, system: System, pair: Pair, pairs: Rows) -> CrossValidation:
    """Score both ways on a pair's list, and drop the worse way's links from the grouping."""
    grouping = training.groupings[system]
    words = np.unique(pairs[0])
    folds = np.arange(len(words)) % FOLDS  # Words are in frequency order, so the folds are alike.

    def held_out(fold: int) -> np.ndarray:
        learned = pairs[:, ~np.isin(pairs[0], words[folds == fold])]
        link = training.trials.test(pair, training.spaces.tensor(learned), "dictionary")
        return _right(training, link, words[folds == fold], pairs)

    passed = [link for link in grouping.best_first() if link.passed and link.pair == pair]
    unaided = next((link for link in passed if link.origin != "dictionary"), None)
    right: dict[Way, np.ndarray] = {}
    # A list that failed its trial is not used in place of a link that passed.
    if not unaided or any(link.origin == "dictionary" for link in passed):
        right["list"] = np.zeros(len(words), bool)
        for fold, marks in enumerate(thread_map(held_out, range(FOLDS))):
            right["list"][folds == fold] = marks
    if unaided:
        starts = Starts(training.spaces, training.config.seed)
        link = widened(training, starts, unaided) if unaided.distant else unaided
        right["geometry"] = _right(training, link, words, pairs)

    way = max(right, key=lambda way: right[way].sum())  # A tie goes to the user's list.
    if len(right) > 1:
        grouping.links = [
            link
            for link in grouping.links
            if link.pair != pair or (link.origin == "dictionary") == (way == "list")
        ]
    return CrossValidation(len(words), int(choose_in_each_fold(right, folds).sum()), way)


def _right(training: Training, link: Link, words: Rows, answers: Rows) -> np.ndarray:
    """Refine a pair from one link, as a run of its own, and say which words it translates right."""
    training.journal.check_stop()
    spaces, grouping = training.spaces, Grouping(link.pair)
    grouping.links.append(link)
    refined = start_refinement(spaces, grouping, list(link.pair), None)
    random = training.random("mpsr", link.pair)
    for size in closed_form.plan_rounds(spaces.recipe, refined.distant):
        refined = closed_form.refine_once(spaces, refined, size, random)
    if spaces.recipe.contrastive_steps:
        refined = contrastive.refine(spaces, refined)
    shared = spaces.mapped(refined.solution.under(training.config.finish), None)
    source, target = (shared[language].cpu().numpy() for language in link.pair)
    retriever = Retriever.between(source, target)
    return in_lexicon(words, retriever.best_target(words), answers)
