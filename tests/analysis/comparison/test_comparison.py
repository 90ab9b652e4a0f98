"""Comparing runs. The demos are cut to their frequent words, so no score here is precomputed."""

import io

import numpy as np
import pandas as pd
import pytest

import umwe
from umwe.analysis import sheets
from umwe.analysis.comparison import tables
from umwe.analysis.comparison.disagreements import word_table
from umwe.analysis.comparison.scores import Comparison, label_views
from umwe.analysis.translation.ranking import mark_gold, rank_translations
from umwe.analysis.view import View
from umwe.data.dictionaries.collection import Gold
from umwe.runs.finding import demo_run

DEMOS = ["demo", "demo-pivot", "demo-direct", "demo-supervised"]


def frequent(name, stage=None):
    return View(demo_run(name), stage, limit=1500)


def compare(*views):
    return Comparison(label_views(views), Gold())


@pytest.fixture(scope="module")
def demos():
    return compare(*map(frequent, DEMOS))


def test_all_methods_are_scored_on_words_that_none_learned(demos, tmp_path):
    view = umwe.load_run("demo-supervised").view()
    for pair, shared in demos.shared.items():
        assert not set(shared.words) & set(view.words(pair[0])[view.seeds[pair][0]])
        assert {len(ranks) for ranks in shared.ranks.values()} == {len(shared.words)}

    parts = Gold().learning_file("es", "pt"), Gold().test_file("es", "pt")
    (tmp_path / "es-pt.txt.gz").write_bytes(b"".join(part.read_bytes() for part in parts))
    on_learned_words = Comparison(demos.views, Gold(tmp_path))
    kept = {name: len(ranks) for name, ranks in on_learned_words.shared["es", "pt"].ranks.items()}
    alone = Comparison({"demo": demos.views["demo"]}, Gold(tmp_path)).shared["es", "pt"]
    assert kept["demo"] == kept["demo-supervised"] < len(alone.words) - 100
    assert any("left out" in note for note in on_learned_words.caveats())


def test_table_1_has_pairs_means_and_costs(demos):
    table = demos.table()
    assert table.loc["maps", DEMOS].tolist() == [5, 10, 30, 30]
    words = demos.shared["de", "fr"]
    said = rank_translations(demos.views["demo"], list(words.words), "de", "fr", 1)
    right = mark_gold(demos.views["demo"], said, "de", "fr", Gold())["in_gold"]
    assert table.loc["de-fr", "demo"] == pytest.approx(100 * right.mean())
    from_german = table.loc[["de-en", "de-fr", "de-es", "de-it", "de-pt"], "demo"]
    assert table.loc["de-xx", "demo"] == pytest.approx(from_german.mean())
    assert table.loc["overall", DEMOS].min() > 60
    csv = pd.read_csv(io.StringIO(sheets.to_csv(tables.csv_table(demos))), index_col="pair")
    assert csv.loc["de-fr", "demo"] == round(table.loc["de-fr", "demo"], 2)


def test_the_interval_is_that_of_resampling_words():
    demos = compare(*(View(demo_run(name)) for name in DEMOS[:2]))  # All words, for fine steps.
    ranks = demos.shared["de", "fr"].ranks
    gains = 100 * ((ranks["demo"] == 1).astype(int) - (ranks["demo-pivot"] == 1))
    resampled = np.random.default_rng(1).choice(gains, (4000, len(gains))).mean(1)
    cell = demos.difference("demo", "demo-pivot").loc["de", "fr"]
    assert cell["difference"] == pytest.approx(gains.mean())
    assert [cell["low"], cell["high"]] == pytest.approx(
        np.percentile(resampled, [2.5, 97.5]), abs=0.2
    )
    assert not demos.difference("demo", "demo")["clear"].any()
    assert demos.summary("demo", "demo-pivot")["pairs"].tolist() == [30, 10, 20]


def test_the_words_behind_a_cell_match_its_scores_and_name_the_wrong_hop(demos):
    table = word_table(demos, ("de", "fr"), "demo", "demo-pivot")
    right = [said in gold.split(", ") for said, gold in zip(table["B says"], table["gold"])]
    assert right == table["outcome"].isin(["both right", "only B"]).tolist()
    assert right == (table["B wrong hop"] == "").tolist()
    assert {"first", "second"} <= set(table["B wrong hop"])
    halfway = rank_translations(frequent("demo-pivot"), list(table["word"][:5]), "de", "en", 1)
    assert halfway["translation"].tolist() == table["B halfway"][:5].tolist()


def test_refinement_gains_in_every_frequency_band():
    bands = compare(frequent("demo", "mat"), frequent("demo")).by_frequency()
    assert (bands["demo"] > bands["demo (after MAT)"]).all()


@pytest.mark.filterwarnings("ignore::umwe.NotAlignedWarning")
def test_differences_between_runs_are_said_and_failures_marked(small_run, failed_run):
    notes = " ".join(compare(small_run.view(), frequent("demo", "orthogonal")).caveats())
    assert "Different vectors" in notes
    assert "Different finish" in notes
    assert tables.marked_table(umwe.compare([failed_run])).loc["es-it"].iloc[0].endswith("✗")


def test_runs_with_different_candidates_are_not_ranked(small_run):
    comparison = umwe.compare([small_run, "demo"])
    assert comparison.caveats()[0].startswith("These runs cannot be ranked")
    assert not comparison.difference(small_run.name, "demo")["clear"].any()
    assert "textbf" not in tables.latex_table(comparison, comparison.table(), "P@1.")
    assert compare(small_run.view(), View(demo_run("demo"), limit=4000)).can_rank()


def test_seeds_of_one_method_are_never_told_apart():
    runs = [umwe.train(["es", "pt"], max_vocab=2000, start="identical", seed=s) for s in (0, 1)]
    comparison = compare(*(run.view() for run in runs), frequent("demo"))
    assert comparison.knows_seed_spread(runs[0].name, list(comparison.entries)[-1])
    assert not comparison.summary(*(run.name for run in runs))["clear"].any()


def test_words_stay_text_in_sheets():
    table = pd.DataFrame({"word": ["=1+1", "50%_$a$"], "gain": [-1.5, 2]})
    assert sheets.to_csv(table).splitlines()[1] == "'=1+1,-1.5"
    assert r"50\%\_\$a\$" in sheets.to_latex(table, [])
