"""Each cause of error, and how causes are stored."""

import numpy as np
import pytest

from umwe.analysis.errors import causes
from umwe.analysis.errors.causes import CAUSES, Cause, find_causes, same_stem
from umwe.analysis.errors.mistakes import Mistakes

# An English word, its wrong German translation, the gold one, and any other evidence.
EXAMPLES = {
    "another form": ("car", "autos", "auto", {}),
    "copied spelling": ("gift", "gift", "geschenk", {}),
    "wrong language": ("house", "the", "haus", {}),
    "name or number": ("catherine", "wasser", "katharina", {}),
    "dictionary gap": ("begin", "starten", "anfangen", {"csls": 0.25}),
    "hub": ("house", "trinken", "haus", {"attracts": 5}),
    "near miss": ("house", "trinken", "haus", {"gold_rank": 10}),
    "rare word": ("elephant", "trinken", "haus", {}),
    "unexplained": ("house", "trinken", "haus", {"attracts": 4, "gold_rank": 11}),
}


def test_the_rules_name_plain_cases(demo, tmp_path):
    lines = "cars auto\njuly juli\nbegin anfangen\nwater wasser\nzzzz haus"
    (tmp_path / "en-de.txt").write_text(lines, encoding="utf-8")
    errors = demo.errors("en", "de", tmp_path)
    assert errors.words.set_index("word")["cause"].to_dict() == {
        "cars": "another form",
        "july": "name or number",
        "begin": "dictionary gap",
        "water": "right",
    }
    assert errors.unknown()[["word", "unknown"]].to_numpy().tolist() == [["zzzz", "the word"]]
    assert same_stem("pomidorų", "pomidorai") and not same_stem("car", "carpenter")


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

    always = Cause("new", "It always applies.", lambda found: [True] * len(found.sources))
    monkeypatch.setattr(causes, "RULES", [always, *causes.RULES])
    forget()  # Now they are read from disk.
    assert small_run.errors("es", "pt", tmp_path).words["cause"].tolist() == before
    (tmp_path / "es-pt.txt").write_text("casas casa\n", encoding="utf-8")
    assert small_run.errors("es", "pt", tmp_path).words["cause"].tolist() == ["new"]
