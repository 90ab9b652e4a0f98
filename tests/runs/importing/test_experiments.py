"""Experiment folders laid out as MUSE and UMWE write them, holding maps of real vectors."""

import numpy as np
import pytest
import torch

import umwe
from umwe.core.linalg import polar, unit
from umwe.core.vocabulary import find_pairs
from umwe.data.dictionaries.collection import Gold
from umwe.data.vectors.writer import write_vec

WORDS = 2500
STAMP = "INFO - 01/02/27 14:53:55 - 0:01:{:02} - "


@pytest.fixture(scope="module")
def experiment(bundled, tmp_path_factory):
    top = tmp_path_factory.mktemp("tool")
    vocabularies = {x: bundled(x, WORDS) for x in ("es", "pt", "it")}
    centred = {x: unit(v.vectors) - unit(v.vectors).mean(0) for x, v in vocabularies.items()}
    for language, vocabulary in vocabularies.items():
        write_vec(top / "data" / f"{language}.vec", vocabulary.words, vocabulary.vectors)

    def write(name, sources, multilingual=False, old=False):
        (folder := top / "dumped" / name).mkdir(parents=True)
        paths = [f"data/{x}.vec" for x in sources]
        settings = {
            "max_vocab": WORDS,
            "normalize_embeddings": "renorm,center",
            "tgt_lang": "es",
            "tgt_emb": "data/es.vec",
        }
        settings |= (
            {"src_langs": sources, "src_embs": paths}
            if multilingual
            else {"src_lang": sources[0], "src_emb": paths[0]}
        )
        lines = [
            STAMP.format(0) + "\n      ".join(f"{key}: {value}" for key, value in settings.items())
        ]
        lines += [STAMP.format(5) + "000500 - Discriminator loss: 1.2000 - 900 samples/s"]
        lines += [STAMP.format(9) + '__log__:{"precision_at_1-csls_knn_10": 70.5}']
        (folder / "train.log").write_text("\n".join(lines), encoding="utf-8")
        mapped = {"es": centred["es"]}
        for x in sources:
            sides = vocabularies[x], vocabularies["es"]
            rows = find_pairs(Gold().for_learning(*sides), *sides)
            w = 1.1 * polar(centred["es"][rows[1]].T @ centred[x][rows[0]])
            file = folder / (f"best_mapping_{x}2es.t7" if multilingual else "best_mapping.pth")
            torch.save(w, file, _use_new_zipfile_serialization=not old)
            mapped[x] = centred[x] @ w.T
        return folder, mapped

    return write


def test_a_muse_folder_keeps_its_own_normalisation_and_curves(experiment, bundled, cli, tmp_path):
    folder, mapped = experiment("muse", ["pt"], old=True)
    assert "imported from MUSE" in cli("import", folder, "--out", tmp_path).stdout
    run = umwe.load_run(tmp_path)
    np.testing.assert_allclose(
        run.transform(bundled("pt", WORDS).vectors, "pt"), unit(mapped["pt"]), atol=1e-5
    )
    assert [(e.seconds, e.values) for e in run.folder.events()] == [
        (65, {"discriminator_loss": {"pt-es": 1.2}}),
        (69, {"p1": {"pt-es": 70.5}}),
    ]
    assert run.evaluate().mean_p1 > 70


def test_a_umwe_folder_is_one_joint_run_and_muse_folders_a_pivot(experiment):
    joint = umwe.import_run(experiment("umwe", ["pt", "it"], multilingual=True)[0])
    assert joint.folder.events()[0].values["discriminator_loss"]["all"] == pytest.approx(0.4)
    pivot = umwe.import_run([experiment(x, [x])[0] for x in ("pt", "it")])
    assert (pivot.status()["method"], pivot.languages[0]) == ("pivot", "es")
    assert (
        pivot.evaluate().pairs.loc["pt-it", "p1"] == joint.evaluate().pairs.loc["pt-it", "p1"] > 50
    )


def test_loading_runs_no_code_from_a_file(experiment, tmp_path):
    class Payload:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    folder, _ = experiment("payload", ["pt"])
    torch.save(Payload(), folder / "best_mapping.pth")
    with pytest.raises(umwe.InputError, match="more than a matrix"):
        umwe.import_run(folder, out=tmp_path / "run")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("source", "target", "languages"),
    [("en", "en", ["en", "en_src"]), ("zh-cn", "en", ["en", "zh_cn"])],
)
def test_an_early_muse_folder_may_have_any_two_language_names(
    experiment, bundled, source, target, languages
):
    folder, mapped = experiment(source, ["pt"], old=True)
    (folder / "best_mapping.pth").rename(folder / "best_mapping.t7")
    log = (folder / "train.log").read_text(encoding="utf-8")
    log = log.replace("src_lang: pt", f"src_lang: {source}").replace(
        "tgt_lang: es", f"tgt_lang: {target}"
    )
    (folder / "train.log").write_text(log.replace("data/pt.vec", "moved.vec"), encoding="utf-8")
    named = "zh-cn" if source == "zh-cn" else "en_src"
    run = umwe.import_run([folder, f"{named}={folder.parents[1] / 'data/pt.vec'}"])
    assert run.languages == languages
    found = run.transform(bundled("pt", WORDS).vectors, languages[1])
    np.testing.assert_allclose(found, unit(mapped["pt"]), atol=1e-5)
