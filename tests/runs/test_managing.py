import shutil
from contextlib import suppress
from pathlib import Path

import pytest

import umwe
from umwe.runs import finding as workspace
from umwe.runs.managing import shared_runs


def test_renaming_and_deleting_touch_only_the_run(small_run, tmp_path, monkeypatch):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    for name in ("a", "b"):
        shutil.copytree(small_run.path, tmp_path / "runs" / name)
    (tmp_path / "runs/a/notes.txt").write_text("mine", encoding="utf-8")
    run = umwe.load_run("a")
    run.share()
    for name in ("b", "demo", "../a", ""):
        with pytest.raises(umwe.InputError):
            run.rename(name)
    run = run.rename("c")
    assert [shared.name for shared in shared_runs()] == ["c"]
    run.delete()
    assert ([path.name for path in run.path.iterdir()], shared_runs()) == (["notes.txt"], [])
    for other in (umwe.load_run("demo"), small_run):
        with pytest.raises(umwe.InputError, match="leaves it"):
            other.delete()


def test_a_renamed_run_is_still_the_one_that_gets_deleted(kept_zip):
    first = umwe.import_run(kept_zip)
    first.rename("keeper")
    second = umwe.import_run(kept_zip)
    first.delete()
    assert sorted(run.name for run in workspace.workspace_runs()) == ["kept", second.name]
    assert len(second.translate("gobierno", "es"))


@pytest.mark.parametrize("change", [lambda run: run.rename("keeper"), umwe.Run.delete])
def test_an_opened_run_never_turns_into_the_one_that_took_its_name(kept, kept_zip, change):
    change(umwe.load_run("kept"))
    newcomer = umwe.import_run(kept_zip)
    assert newcomer.path == kept.path
    uses = kept.delete, kept.share, kept.stop, kept.status, kept.view, lambda: kept.rename("x")
    for use in uses:
        with pytest.raises(umwe.InputError, match="renamed or deleted"):
            use()
    assert newcomer.status()["state"] == "finished"


@pytest.mark.parametrize("obstacle", [KeyboardInterrupt, PermissionError])
@pytest.mark.parametrize("removable", [0, 3, 12])
def test_a_deletion_that_is_cut_short_leaves_no_run_and_is_finished_later(
    kept, kept_zip, monkeypatch, obstacle, removable
):
    """A PermissionError is what Windows raises for vectors that are still mapped."""
    unlink, allowance = Path.unlink, iter(range(removable))

    def unlink_some(path, missing_ok=False):
        if kept.path in path.parents and next(allowance, None) is None:
            raise obstacle
        unlink(path, missing_ok)

    with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
        patch.setattr(Path, "unlink", unlink_some)
        kept.delete()
    assert any(kept.path.iterdir())
    assert workspace.workspace_runs() == []
    assert umwe.import_run(kept_zip).status()["name"] == "kept"
