"""The retrieval rule that adds spelling and frequency rank to CSLS."""

import numpy as np
import pytest

import umwe
from umwe.core.retrieval.spelling import RERANKED, spelling_likeness


def test_likeness_reaches_across_scripts_and_ignores_chance():
    candidates = np.array([["телефон", "haus"], ["😀", "—"]], object)
    likeness = spelling_likeness(np.array(["telefon", "\u200b"], object), candidates)
    np.testing.assert_allclose(likeness, [[0.6, 0], [0, 0]], atol=1e-6)


def test_the_rule_reorders_only_the_first_candidates_by_its_formula(small_run):
    plain, spelled = (
        small_run.translate("gobierno", "es", "pt", 20, rule).set_index("translation")
        for rule in ("csls", "spelling")
    )
    assert set(spelled.index[:RERANKED]) == set(plain.index[:RERANKED])
    assert list(spelled.index[RERANKED:]) == list(plain.index[RERANKED:])
    assert spelled["score"][:RERANKED].is_monotonic_decreasing
    rank = small_run.view().vocabulary("es").rows["gobierno"] + 1
    gap = abs(np.log(plain.loc["governo", "frequency_rank"] / rank))
    bonus = spelled.loc["governo", "score"] - plain.loc["governo", "score"]
    assert bonus == pytest.approx(0.8 * (12 / 15 - 0.4) - 0.015 * gap, abs=1e-4)


def test_spelling_raises_accuracy_in_evaluate_and_compare(small_run, cli):
    plain = small_run.evaluate().mean_p1
    scored = cli("evaluate", small_run.path, "--retrieval", "spelling", "--json").json()
    assert scored["retrieval"] == "spelling"
    assert scored["mean_p1"] > plain
    compared = umwe.compare([small_run], retrieval="spelling").scores()
    assert compared.to_numpy().mean() == pytest.approx(scored["mean_p1"])
