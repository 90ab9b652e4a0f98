"""Each cause of error, and how causes are stored."""

import numpy as np
import pytest

from umwe.analysis.errors import causes
from umwe.analysis.errors.causes import CAUSES, Cause, find_causes
from umwe.analysis.errors.mistakes import Mistakes
from umwe.analysis.errors.morphology import is_name, same_lemma

# An English word, its wrong German translation, the gold one, and any other evidence.
EXAMPLES = {
    "another form": ("went", "gegangen", "ging", {}),
    "copied spelling": ("gift", "gift", "geschenk", {}),
    "wrong language": ("house", "with", "haus", {}),
    "name or number": ("catherine", "maria", "katharina", {}),
    "dictionary gap": ("begin", "starten", "anfangen", {"csls": 0.5}),
    "hub": ("house", "trinken", "haus", {"attracts": 7}),
    "near miss": ("wine", "bier", "wein", {}),
    "unexplained": ("if", "schnee", "wenn", {"attracts": 6, "gold_rank": 2}),
}


def test_the_rules_name_plain_cases(demo, tmp_path):
    lines = "cars auto\nbegin anfangen\nwater wasser\nzzzz haus"
    (tmp_path / "en-de.txt").write_text(lines, encoding="utf-8")
    errors = demo.errors("en", "de", tmp_path)
    assert errors.words.set_index("word")["cause"].to_dict() == {
        "cars": "another form",
        "begin": "dictionary gap",
        "water": "right",
    }
    assert errors.unknown()[["word", "unknown"]].to_numpy().tolist() == [["zzzz", "the word"]]


def test_forms_come_from_lemmas_and_ordinary_words_are_no_names():
    assert same_lemma("went", "go", "en_1950") and not same_lemma("universe", "university", "en")
    assert same_lemma("etxea", "etxeak", "eu") and not same_lemma("etxe", "etsai", "eu")
    names = [is_name(word, "es") for word in ("luego", "sacar", "madrid", "juan")]
    assert names == [False, False, True, True]
    assert is_name("haus", "de") is None


@pytest.mark.parametrize("cause", CAUSES)
def test_each_cause_is_recognised(demo, cause):
    word, prediction, answer, given = EXAMPLES[cause]
    view = demo.view()
    english, german = view.vocabulary("en").rows, view.vocabulary("de").rows
    evidence = {"gold_rank": 101, "csls": -0.5, "attracts": 1} | given
    mistakes = Mistakes(
        view,
        ("en", "de"),
        np.array([english[word]]),
        np.array([german[prediction]]),
        [np.array([german[answer]])],
        **{name: np.array([value]) for name, value in evidence.items()},
    )
    assert find_causes(mistakes).tolist() == [cause]


def test_a_new_cause_does_not_relabel_stored_errors(small_run, tmp_path, monkeypatch, forget):
    (tmp_path / "es-pt.txt").write_text("casas casa\nagua governo\n", encoding="utf-8")
    forget()
    before = small_run.errors("es", "pt", tmp_path).words["cause"].tolist()
    assert "another form" in before

    always = Cause(
        "new", "new", "", "It always applies.", lambda found: [True] * len(found.sources)
    )
    monkeypatch.setattr(causes, "RULES", [always, *causes.RULES])
    forget()  # Now they are read from disk.
    assert small_run.errors("es", "pt", tmp_path).words["cause"].tolist() == before
    (tmp_path / "es-pt.txt").write_text("casas casa\n", encoding="utf-8")
    assert small_run.errors("es", "pt", tmp_path).words["cause"].tolist() == ["new"]
