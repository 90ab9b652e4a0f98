"""Groups of runs: queued by one command, and compared as one entry with a mean and an SD."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

import umwe
from umwe.analysis.comparison import tables
from umwe.analysis.comparison.intervals import seed_margin
from umwe.data.bundled import APP
from umwe.figures.comparison import accuracy_dots, difference_matrix
from umwe.runs.starting.groups import parse_seeds, parse_sweep
from umwe.ui.common import rights

ENTRIES = ["tried method=mat-mpsr", "tried method=direct"]


@pytest.fixture(scope="module")
def swept(cli):
    options = ["--max-vocab", 1200, "--start", "identical", "--group", "tried"]
    done = cli("train", "es", "pt", *options, "--seeds", "0-1", "--sweep", "method=mat-mpsr,direct")
    assert done.stdout.endswith("umwe compare tried\n")
    return umwe.compare(["tried"])


def test_a_group_is_one_entry_for_each_value_with_its_mean_and_sd(swept, cli):
    assert list(swept.entries) == ENTRIES
    seeds = [umwe.load_run(f"tried-method-mat-mpsr-seed-{seed}") for seed in (0, 1)]
    p1 = [run.evaluate().mean_p1 for run in seeds]
    mean, sd = np.mean(p1), np.std(p1, ddof=1)
    printed = cli("compare", "tried", "--format", "csv").stdout
    overall = pd.read_csv(io.StringIO(printed), index_col="pair").loc["overall"]
    assert overall[[ENTRIES[0], f"{ENTRIES[0]} SD"]].tolist() == pytest.approx([mean, sd], abs=0.01)
    assert tables.marked_table(swept).loc["overall", ENTRIES[0]] == f"{mean:.1f} ± {sd:.1f}"
    assert f"{ENTRIES[1]} SD" in swept.by_frequency()
    assert [trace.x[0] for trace in accuracy_dots(swept).data] == pytest.approx(
        swept.scores().mean()
    )
    cells = difference_matrix(swept, *ENTRIES).data[0].text
    gains = swept.scores()[ENTRIES[0]] - swept.scores()[ENTRIES[1]]
    assert list(map(float, cells)) == pytest.approx(gains.tolist(), abs=0.051)


@pytest.mark.parametrize("section", ["Who wins", "By frequency", "Paper's tables"])
def test_the_app_opens_a_run_with_its_whole_group(swept, section, monkeypatch):
    monkeypatch.setattr(rights.st, "get_option", lambda name: "127.0.0.1")
    app = AppTest.from_file(str(APP / "pages/Compare.py"), default_timeout=120)
    app.query_params.update(run="tried-method-mat-mpsr-seed-1", section=section)
    assert not app.run().exception
    if section == "Who wins":
        dots = json.loads(app.get("bidi_component")[1].proto.json)["rows"]
        assert [(row["entry"], "±" in row["value"]) for row in dots] == [(x, True) for x in ENTRIES]
    else:
        assert "±" in app.dataframe[0].value.iloc[0, 1]


def test_a_difference_is_clear_only_beyond_the_spread_between_seeds(swept):
    """Seeds are made to get different shares of the words right, on which all else would agree."""
    joint, direct = (swept.entries[entry] for entry in ENTRIES)

    def with_shares(*shares):
        comparison = umwe.compare(["tried"])
        for shared in comparison.shared.values():
            places = np.linspace(0, 1, len(shared.words))
            shared.ranks.update({n: 1 + (places > x) for n, x in zip(joint + direct, shares)})
        return comparison

    assert with_shares(0.9, 0.9, 0.6, 0.6).summary(*ENTRIES)["clear"].all()
    scattered = with_shares(1, 0.8, 0.9, 0.3)
    assert not scattered.summary(*ENTRIES)["clear"].any()
    assert not scattered.difference(*direct)["clear"].any()


def test_the_margin_for_seeds_is_that_of_a_t_test():
    from scipy.stats import ttest_ind

    a, b = np.array([70.1, 70.6, 69.9]), np.array([69.0, 69.4, 69.1, 68.7])
    low, high = ttest_ind(a, b).confidence_interval()
    assert seed_margin([a, b], 3, 4) == pytest.approx((high - low) / 2)


def test_a_bad_group_is_refused_before_any_run_starts(swept, tmp_path):
    assert parse_seeds("0-2, 7") == [0, 1, 2, 7]
    for text in ("", "4-0", "a", "0-4000000000"):
        with pytest.raises(umwe.InputError, match=r"like 0-4|at most"):
            parse_seeds(text)
    with pytest.raises(umwe.InputError, match="like steps"):
        parse_sweep(["steps"])
    refused = {
        "no setting 'stpes'": {"sweep": {"stpes": [1]}},
        "steps = 'many'": {"sweep": {"steps": [5, "many"]}},
        "as a list": {"sweep": {"steps": 5}},
        "the same": {"seeds": [1, 1]},
        "at most": {"seeds": range(10**9)},
        "cannot name": {"name": "../up"},
    }
    for message, options in refused.items():
        with pytest.raises(umwe.InputError, match=message):
            umwe.train_group(["es", "pt"], tmp_path / "group", **options)
    assert not list(tmp_path.iterdir())
    with pytest.raises(umwe.InputError, match="already"):
        umwe.train_group(["es", "pt"], name="tried")
