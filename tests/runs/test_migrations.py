import json

import pytest
from pydantic import create_model

import umwe
from umwe.core.settings.recipe import Recipe
from umwe.runs import finding as workspace
from umwe.runs import migrations


@pytest.fixture
def rebuilt_assets(monkeypatch, tmp_path):
    """As after a release with other vectors and demo runs."""

    def rebuild():
        monkeypatch.setattr(workspace, "DEMO_RUNS", tmp_path / "none")
        monkeypatch.setattr("umwe.runs.folder.find_bundled", lambda sha256: None)
        monkeypatch.setattr("umwe.analysis.shipped.read", lambda key: None)

    return rebuild


def test_a_workspace_of_format_1_opens_whole(old_workspace, rebuilt_assets):
    rebuilt_assets()
    run = umwe.load_run("kept")
    assert run.translate("gobierno", "es", "pt")["translation"][0] == "governo"
    assert len(run.folder.events()) > 3
    wrong = run.errors("es", "pt", "mine").wrong
    labelled = wrong[wrong["category"] != ""]
    assert labelled[
        ["word", "prediction", "category", "note", "in_fact_right"]
    ].to_numpy().tolist() == [["gobierno", "governo", "sinónimo", "=1+1", True]]
    assert umwe.inspect("pt.small")["words"] == 1000


def test_labels_on_a_demo_run_keep_their_predictions_after_an_upgrade(
    tmp_path, monkeypatch, rebuilt_assets
):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    errors = umwe.load_run("demo").errors("es", "pt")
    first = errors.wrong.iloc[0]
    errors.label(first["word"], note="seen")
    assert not workspace.workspace_runs()
    rebuilt_assets()
    (kept,) = workspace.workspace_runs()
    assert (
        umwe.Run(kept).translate(first["word"], "es", "pt")["translation"][0] == first["prediction"]
    )
    assert umwe.Run(kept).errors("es", "pt").wrong.iloc[0]["note"] == "seen"


def test_a_run_that_the_first_release_stopped_resumes_from_its_saved_state(stopped):
    before = stopped.folder.events()
    assert stopped.status()["state"] == "stopped"
    change_stored(stopped, lambda fields: fields["config"]["recipe"].update(temperature=2))
    with pytest.warns(UserWarning, match="setting of temperature"):
        stopped.resume()
    assert stopped.folder.record().retired_settings["temperature"] == 2
    assert stopped.folder.events()[: len(before)] == before
    assert stopped.translate("gobierno", "es", "pt")["translation"][0] == "governo"


def change_stored(run, change):
    fields = json.loads(run.folder.record_file.read_bytes())
    change(fields)
    run.folder.record_file.write_text(json.dumps(fields), encoding="utf-8")


@pytest.mark.parametrize("removed", Recipe.model_fields)
def test_any_setting_can_be_removed(kept, monkeypatch, removed):
    stored = json.loads(kept.folder.record_file.read_bytes())
    stored["config"]["recipe"].setdefault(removed, getattr(Recipe(), removed))
    fields = {name: (x.annotation, x) for name, x in Recipe.model_fields.items() if name != removed}
    later = create_model("Later", __config__=Recipe.model_config, **fields)
    monkeypatch.setattr(migrations, "Recipe", later)
    monkeypatch.setattr(migrations, "PRESETS", {"fast": later()})
    migrated = migrations.migrate(stored)
    assert later(**migrated["config"]["recipe"]).model_dump() == migrated["config"]["recipe"]
    assert migrated["retired_settings"][removed] == stored["config"]["recipe"][removed]


def test_settings_can_be_renamed_added_removed_and_narrowed(kept, monkeypatch):
    def as_an_older_release_wrote_it(fields):
        config, recipe = fields["config"], fields["config"]["recipe"]
        recipe["updates"] = recipe.pop("steps")
        del recipe["batch"], recipe["rounds"]
        recipe |= {"temperature": 2, "smoothing": 0.9}
        config |= {"finish": "rotation", "colour": "red"}

    change_stored(kept, as_an_older_release_wrote_it)
    monkeypatch.setitem(migrations.RENAMED_SETTINGS, "updates", "steps")
    monkeypatch.setitem(migrations.RENAMED_CHOICES, ("finish", "rotation"), "orthogonal")
    monkeypatch.setitem(migrations.ADDED_SETTINGS, "batch", 7)
    record = kept.folder.record()
    recipe = record.config.recipe
    assert (recipe.steps, recipe.batch, recipe.rounds) == (1500, 7, Recipe().rounds)
    assert record.config.finish == "orthogonal"
    assert record.retired_settings.items() >= {
        ("temperature", 2),
        ("smoothing", 0.9),
        ("colour", "red"),
    }
    assert kept.translate("gobierno", "es", "pt")["translation"][0] == "governo"
    kept.folder.write_record(record)
    assert kept.folder.record() == record


def test_an_earlier_format_passes_through_each_upgrade(kept, monkeypatch):
    change_stored(kept, lambda fields: fields.update(format=0, name=fields.pop("id")))
    monkeypatch.setitem(migrations.UPGRADES, 0, lambda fields: fields | {"id": fields["name"]})
    assert kept.status()["id"] == "82271a45e4ff4c2ab1684b6bbbb0f2b3"


@pytest.mark.parametrize("config", [None, {}, {"recipe": {"prepare": "?"}}, {"recipe": 3}])
def test_nonsense_is_damage_and_not_an_old_setting(kept, config):
    change_stored(kept, lambda fields: fields.update(config=config))
    with pytest.raises(umwe.InputError, match="damaged"):
        kept.status()
