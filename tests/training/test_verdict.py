"""The verdict: what must not be called aligned, and the cause that it names."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from nulls import SHAPES, draw

import umwe
from umwe.core.assessment.verdict import ALIGNED_MARGIN, Verdict
from umwe.core.errors import TrainingError
from umwe.core.linalg import polar
from umwe.core.settings.recipe import Recipe
from umwe.core.vocabulary import Spelling, Vocabulary
from umwe.data.files.tensors import pack, read_tensors
from umwe.data.vectors.writer import write_vec
from umwe.runs.folder import RunFolder
from umwe.runs.journal import Journal
from umwe.training.refinement.solution import Solution
from umwe.training.saving import save_maps
from umwe.training.spaces import Spaces
from umwe.training.state import begin_training
from umwe.training.verdict.final import FinalVerdict
from umwe.training.verdict.saved_maps import SavedMaps
from umwe.training.verdict.spelling import find_misplaced_words
from umwe.training.verdict.trials import Trials

pytestmark = pytest.mark.filterwarnings("ignore:Did not align")


@pytest.fixture
def training(small_run, tmp_path):
    """The first state of training, in a copy of a finished run's folder."""
    folder = RunFolder(shutil.copytree(small_run.path, tmp_path / "copy"))
    record = folder.record().model_copy(update={"languages": {}})
    return begin_training(Journal(folder, record), "cpu")


def causes(run):
    return [verdict["cause"] for verdict in run.status()["languages"].values()]


def test_a_refinement_that_loses_the_alignment_fails_the_run():
    settings = {"lexicon_words": 100}
    run = umwe.train(["es", "pt"], max_vocab=2000, start="identical", settings=settings)
    assert run.evaluate().mean_p1 < 30  # With the usual lexicon it is about 90.
    assert causes(run) == ["final-maps", "final-maps"]
    assert "lexicon_words" in run.status()["advice"][0]


@pytest.mark.parametrize("spoiled", [None, "orthogonal", "shared-metric"])
def test_both_finishes_must_hold_the_alignment(training, spoiled):
    path = training.journal.folder.maps_file
    maps = read_tensors(path)
    if spoiled:
        wrong = polar(np.random.default_rng(0).standard_normal((300, 300), np.float32))
        path.write_bytes(pack(maps | {f"{spoiled}/pt": maps[f"{spoiled}/pt"] @ wrong}))
    verdict = FinalVerdict(training.journal, training.trials, training.groupings)
    assert verdict.reach({("es", "pt"): ["es", "pt"]}).aligned("es", "pt") == (not spoiled)


def test_maps_that_are_not_finite_are_not_saved(training):
    path = training.journal.folder.maps_file
    path.unlink()
    finite = dict.fromkeys(["es", "pt"], np.eye(300, dtype=np.float32))
    broken = finite | {"pt": np.full((300, 300), np.inf, np.float32)}
    with pytest.raises(TrainingError, match="diverged"):
        save_maps(replace(training, solutions={("es", "pt"): Solution(finite, broken)}))
    assert not path.exists()


@pytest.mark.parametrize("shape", ["Zipf clusters", "many and tight"])
def test_noise_whose_clusters_pair_up_beats_chance_and_still_fails(shape):
    seeds = {"a": 1, "b": 2}  # Not every draw beats chance from this start.
    noise = {
        x: Vocabulary.build(Spelling(x), *draw(SHAPES[shape], seed)) for x, seed in seeds.items()
    }
    spaces = Spaces(noise, Recipe(), "cpu")
    # Spare the search its start: pair each word with one from an equally large cluster.
    by_cluster_size = [(x[:2000] @ x.T > 0.7).sum(1).argsort() for x in spaces.prepared.values()]
    link = Trials(spaces, 0).test(("a", "b"), torch.stack(by_cluster_size), "adversarial")
    assert link.margin > ALIGNED_MARGIN
    assert link.cause == "clusters"


def test_a_newcomer_that_is_off_by_one_row_fails_and_is_named(small_run, bundled, tmp_path, cli):
    italian = bundled("it", 2001)
    write_vec(tmp_path / "it.vec", italian.words[1:], italian.vectors[:-1])
    run = umwe.train({"it": tmp_path / "it.vec"}, extend=small_run, settings={"steps": 500})
    assert causes(run) == [None, None, "misplaced-words"]
    printed = cli("status", run.path, expect=3).stdout
    assert "The words of it (it.vec) are off by 1 row: a word's vector is below it" in printed


@pytest.mark.parametrize(
    ("relabel", "expected"),
    [
        (lambda es, pt: (es, pt), {}),
        (lambda es, pt: (np.roll(es, 2), pt), {"es": -2}),
        (lambda es, pt: (np.roll(es, -1), np.roll(pt, -1)), {"es": 1, "pt": 1}),
        (lambda es, pt: (es, np.delete(pt, 300)), {"pt": 1}),
        (lambda es, pt: (es, np.sort(pt)), {"es": 0, "pt": 0}),
        (lambda es, pt: (es, np.array([word[::-1] for word in pt])), {}),
    ],
    ids=["as given", "two rows early", "both late", "a line lost", "sorted", "another script"],
)
def test_words_spelled_alike_show_whose_words_are_misplaced(training, bundled, relabel, expected):
    words = relabel(*(np.array(bundled(x, 4000).words) for x in ("es", "pt")))
    maps = SavedMaps(training.journal, training.spaces, "shared-metric")
    assert find_misplaced_words([("es", "pt")], dict(zip(("es", "pt"), words)), maps) == expected


def test_a_verdict_stored_with_no_cause_still_reads():
    stored = {"aligned": False, "rescued": False, "margin": 0.01, "origin": "self-learning"}
    assert Verdict(**stored).describe() == "did not align"
