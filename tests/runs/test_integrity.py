import shutil
from dataclasses import replace

import numpy as np
import pytest
import safetensors.numpy

import umwe
from umwe.core.settings.config import configure
from umwe.runs.folder import RunFolder
from umwe.runs.starting.plan import make_plan


def test_changed_vectors_are_named_and_other_runs_still_work(small_run, cli, tmp_path):
    shutil.copytree(small_run.path, tmp_path / "run")
    for path in (tmp_path / "run/vectors").iterdir():
        path.write_bytes(path.read_bytes()[:-1] + b"!")
    assert (
        "changed file"
        in cli("translate", tmp_path / "run", "agua", "--from", "es", "--to", "pt", expect=2).stderr
    )
    assert len(small_run.translate("agua", "es"))


def zero_part(path, start, end):
    """Blank a part of the arrays, given as shares of their length, and leave the header."""
    content = bytearray(path.read_bytes())
    header = 8 + int.from_bytes(content[:8], "little")
    first, last = (header + int(share * (len(content) - header)) for share in (start, end))
    content[first:last] = bytes(last - first)
    path.write_bytes(content)


@pytest.mark.parametrize("part", [(0, 0.5), (0.5, 1), (0.3, 0.32), (0.9, 0.92)])
def test_blanked_maps_are_refused_everywhere_even_with_no_checksums(kept, part, tmp_path):
    assert len(kept.translate("gobierno", "es"))
    zero_part(kept.folder.maps_file, *part)
    for use in (
        kept.status,
        lambda: kept.translate("gobierno", "es"),
        lambda: kept.export(tmp_path / "out", "zip"),
        lambda: make_plan(["it"], configure(), base=kept.folder),
    ):
        with pytest.raises(umwe.InputError, match=r"damaged maps\.safetensors"):
            use()
    kept.delete()


def test_one_changed_number_in_a_new_runs_maps_is_noticed(small_run, tmp_path):
    run = umwe.load_run(shutil.copytree(small_run.path, tmp_path / "run"))
    zero_part(run.folder.maps_file, 0.7, 0.70001)
    with pytest.raises(umwe.InputError, match="damaged maps"):
        run.translate("agua", "es")


def test_an_old_runs_blank_row_is_right_if_the_vectors_never_use_it(kept, monkeypatch):
    maps = safetensors.numpy.load_file(kept.folder.maps_file)
    maps["shared-metric/pt"][5] = 0
    safetensors.numpy.save_file(maps, kept.folder.maps_file)
    portuguese = kept.folder.vocabulary(kept.folder.record(), "pt")
    padded = replace(portuguese, vectors=portuguese.vectors * (np.arange(32) != 5))
    monkeypatch.setattr(RunFolder, "vocabulary", lambda *_: padded)
    assert kept.status()["state"] == "finished"
