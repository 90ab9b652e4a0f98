import runpy

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors

import umwe
from umwe.data.vectors.writer import single_tokens


@pytest.mark.parametrize("format", ["vec", "bin"])
def test_exported_vectors_load_in_gensim_and_translate_as_the_run_does(
    cli, small_run, tmp_path, format
):
    cli("export", small_run.path, "--out", tmp_path, "--format", format)
    es, pt = (
        KeyedVectors.load_word2vec_format(tmp_path / f"{x}.{format}", binary=format == "bin")
        for x in ("es", "pt")
    )
    cosines = es.vectors @ pt.vectors.T
    best = (2 * cosines[:500] - np.sort(cosines, 0)[-10:].mean(0)).argmax(1)
    assert [pt.index_to_key[row] for row in best] == list(
        small_run.translate(es.index_to_key[:500], "es", k=1)["translation"]
    )


def test_an_export_replaces_nothing_and_leaves_nothing_if_refused(cli, tmp_path):
    (tmp_path / "pt.vec").write_text("mine", encoding="utf-8")
    assert "already exists" in cli("export", "demo", "--out", tmp_path, expect=2).stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]


def test_the_matrices_and_their_few_lines_map_unseen_words(small_run, bundled, tmp_path):
    small_run.export(tmp_path, "matrices")
    unseen = bundled("es").vectors[9000:9005]
    mapped = runpy.run_path(str(tmp_path / "apply.py"))["to_common_space"](
        unseen, tmp_path / "es.npz"
    )
    np.testing.assert_allclose(mapped, small_run.transform(unseen, "es"), atol=1e-5)


def test_the_induced_dictionary_is_every_words_translation(small_run, tmp_path):
    muse, sheet = small_run.export(tmp_path, "dictionary", "es", "pt")
    pairs = dict(line.split(" ") for line in muse.read_text(encoding="utf-8").split("\n")[:-1])
    some = small_run.translate(list(pairs)[::9], "es", "pt", k=1)
    assert len(pairs) == len(pd.read_csv(sheet)) == 4000
    assert [pairs[word] for word in some["word"]] == list(some["translation"])


def test_the_projector_gets_a_label_for_each_vector(small_run, tmp_path):
    vectors, labels = small_run.export(tmp_path, "projector", words=50)
    table = pd.read_csv(labels, sep="\t", quoting=3)
    assert np.loadtxt(vectors, delimiter="\t").shape == (len(table), 300)
    assert table["language"].value_counts().to_dict() == {"es": 50, "pt": 50}


def test_a_baseline_exports_only_a_named_pair(tmp_path):
    with pytest.raises(umwe.InputError, match="no shared space"):
        umwe.load_run("demo-pivot").export(tmp_path)
    paths = umwe.load_run("demo-pivot").export(tmp_path, source="de", target="fr", words=9)
    assert [path.name for path in paths] == ["de.vec", "fr.vec"]


def test_a_space_in_a_word_never_makes_it_another_word():
    assert single_tokens(["new york", "new_york"]) == ["new_york_", "new_york"]


def test_the_projector_gets_an_equal_share_of_its_rows_for_each_language(tmp_path, monkeypatch):
    monkeypatch.setattr("umwe.analysis.export.formats.PROJECTOR_ROWS", 100)
    with pytest.warns(UserWarning, match="first 16 words"):
        vectors, labels = umwe.load_run("demo").export(tmp_path, "projector")
    table = pd.read_csv(labels, sep="\t", quoting=3)
    assert len(np.loadtxt(vectors, delimiter="\t")) == len(table) == 96
    assert set(table["language"].value_counts()) == {16}


@pytest.mark.parametrize(
    ("format", "options", "named"),
    [
        ("zip", {"words": 5}, "--words"),
        ("zip", {"source": "en", "target": "de", "space": "en"}, "--from and --to, --space"),
        ("matrices", {"words": 5}, "--words"),
        ("vec", {"labels": True}, "--labels"),
    ],
)
def test_an_option_that_a_format_cannot_use_is_refused(tmp_path, format, options, named):
    with pytest.raises(umwe.InputError, match=f"no use for {named}"):
        umwe.load_run("demo").export(tmp_path, format, **options)
    assert not any(tmp_path.iterdir())
