"""Finding words by spelling, as neighbours and by analogy."""

import umwe


def test_spellings_neighbours_and_analogies(demo):
    assert demo.suggest("cafe", "fr")[0] == "café"
    assert "government" in demo.suggest("Governm", "en")
    assert "dogs" in list(demo.neighbours("Dog", "en")["word"])
    for run in (demo, umwe.load_run("demo-direct")):
        assert "königin" in list(
            run.analogy([("king", "en"), ("Frau", "de")], [("man", "en")], "de", 3)["word"]
        )
