"""From the results of trials to the group of languages that aligned."""

import numpy as np
import torch

from umwe.core.linalg import identity, polar
from umwe.training.verdict.grouping import Grouping, spread
from umwe.training.verdict.trials import Link

NO_WORDS = torch.zeros(2, 0, dtype=torch.int64)


def grouping_of(system, *trials, settled=()):
    grouping = Grouping(tuple(system), settled)
    for pair, margin, *origin in trials:
        cause = None if margin >= 0.05 else "chance"
        link = Link(tuple(pair), *origin or ["adversarial"], margin, cause, NO_WORDS, NO_WORDS)
        grouping.links.append(link)
    return grouping


def aligned(grouping):
    return "".join(x for x, verdict in grouping.verdicts().items() if verdict.aligned)


def test_the_largest_group_aligns_even_without_the_first_language():
    trials = [("ab", 0.3), ("cd", 0.2), ("de", 0.2), ("ac", 0.01)]
    assert aligned(grouping_of("abcde", *trials)) == "cde"


def test_no_language_aligns_with_itself_alone():
    assert not aligned(grouping_of("ab", ("ab", 0.01)))


def test_newcomers_align_only_by_joining_the_run_that_they_extend():
    trials = [("cd", 0.4), ("de", 0.4), ("ce", 0.4), ("af", 0.2)]
    assert aligned(grouping_of("abcdef", *trials, settled="ab")) == "f"


def test_only_the_language_that_needed_the_fallback_counts_as_rescued():
    trials = [("ab", 0.3), ("ac", 0.01), ("bc", 0.2, "self-learning")]
    verdicts = grouping_of("abc", *trials).verdicts()
    assert [(v.rescued, v.origin) for v in verdicts.values()] == [
        (False, "adversarial"),
        (False, "adversarial"),
        (True, "self-learning"),
    ]


def test_maps_spread_along_the_best_links_undo_each_languages_rotation():
    grouping = grouping_of("abc", ("ab", 0.1), ("ac", 0.3), ("bc", 0.2))
    assert [link.pair for link in grouping.tree()] == [("a", "c"), ("b", "c")]
    random = np.random.default_rng(0)
    words = {x: polar(random.normal(size=(5, 5))) for x in "abc"}
    rotations = {(a, b): words[a].T @ words[b] for (a, b), *_ in grouping.tree()}
    maps = spread({"a": identity(5)}, rotations)
    for language in "bc":
        np.testing.assert_allclose(words[language] @ maps[language], words["a"], atol=1e-6)


def test_a_failed_fallback_does_not_displace_the_users_own_map():
    grouping = grouping_of("ab", ("ab", 0.03, "dictionary"), ("ab", 0.04, "self-learning"))
    assert grouping.best_first()[0].origin == "dictionary"
