import io

import pandas as pd

import umwe
from umwe.api import paper
from umwe.workspace.library import place_of


def test_the_similarity_table_drops_pairs_with_a_phrase_as_the_authors_do(tmp_path, monkeypatch):
    monkeypatch.setenv("UMWE_HOME", str(tmp_path))
    (folder := place_of("similarity", "semeval")).mkdir(parents=True)
    rows = ["water\tagua\t4", "king\treina\t3", "house\tguerra\t1", "big dog\tperro grande\t0"]
    (folder / "en-es.txt").write_text("\n".join(rows), encoding="utf-8")
    demo = umwe.load_run("demo")
    csv, _ = paper._similarity_table({"joint": demo})
    assert list(pd.read_csv(io.StringIO(csv), index_col=0).loc["en-es"])[:2] == [1, 75]
    assert demo.evaluate(similarity="semeval").similarity.loc["en-es", "coverage"] == 100
