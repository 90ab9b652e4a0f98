"""A large language's index, which is kept on disk, gives what a small one's does."""

import hashlib

import numpy as np
import pandas as pd

from umwe.analysis import indexes
from umwe.analysis.cache import cache_folder
from umwe.core.retrieval import penalties
from umwe.workspace import store


def test_a_large_vocabulary_has_the_same_errors_with_ranks_to_ten(small_run, monkeypatch, forget):
    small = small_run.errors("es", "pt").words
    assert small_run.view().provisional() is None
    monkeypatch.setattr(indexes, "LARGE_WORDS", 1000)
    forget()
    large = small_run.errors("es", "pt").words
    assert list(large["prediction"]) == list(small["prediction"])
    assert small["gold_rank"].max() > 10
    assert large["gold_rank"].equals(small["gold_rank"].where(small["gold_rank"] <= 10))


def test_indexes_are_made_as_training_ends_and_made_again_if_damaged(
    small_run, monkeypatch, forget
):
    def translate():
        return small_run.translate(["agua", "rey"], "es", "pt", details=True)

    expected = translate()
    monkeypatch.setattr(indexes, "LARGE_WORDS", 1000)
    forget()
    small_run.wait()
    files = list((cache_folder() / "indexes").iterdir())
    assert len(files) == 2

    forget()
    with monkeypatch.context() as patch:
        patch.delattr(indexes, "round_language")
        patch.delattr(indexes, "find_cells")
        patch.delattr(penalties, "cosines_to_near_words")
        pd.testing.assert_frame_equal(translate(), expected, atol=1e-4)

    forget()
    for file in files:
        file.write_bytes(file.read_bytes()[:5000])
    pd.testing.assert_frame_equal(translate(), expected, atol=1e-4)


def test_the_next_command_goes_on_from_the_hubness_that_the_last_one_found(
    small_run, monkeypatch, forget
):
    monkeypatch.setattr(indexes, "LARGE_WORDS", 1000)
    monkeypatch.setattr(indexes, "PENALTIES_BETWEEN_SAVES", 1)
    forget()
    first = small_run.view().retriever("es", "pt")
    expected = first.best_target(np.arange(300))
    forget()
    monkeypatch.delattr(penalties, "hubness")
    monkeypatch.delattr(penalties, "cosines_to_near_words")
    second = small_run.view().retriever("es", "pt")
    assert second.known is not first.known
    assert (second.best_target(np.arange(300)) == expected).all()


def test_a_large_run_has_a_provisional_view_of_its_frequent_words(small_run, monkeypatch):
    monkeypatch.setattr(indexes, "LARGE_WORDS", 3000)
    monkeypatch.setattr("umwe.analysis.view.FREQUENT_WORDS", 2000)
    first = small_run.view().provisional()
    assert list(first.words("es")) == list(small_run.view().words("es")[:2000])
    assert first.provisional() is None


def test_a_large_file_that_changes_after_it_was_checked_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "LARGE_FILE_BYTES", 1)
    path, sha256 = tmp_path / "vectors", hashlib.sha256(b"whole").hexdigest()
    path.write_bytes(b"whole")
    assert store.is_intact(path, sha256)
    with monkeypatch.context() as patch:
        patch.delattr(store, "digest")
        assert store.is_intact(path, sha256)
    path.write_bytes(b"broken")
    assert not store.is_intact(path, sha256)
