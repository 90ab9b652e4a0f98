"""Word similarity, analogies and sentence retrieval."""

import umwe


def test_similarity_analogies_and_sentences(tmp_path):
    (tmp_path / "en").mkdir()
    files = {
        "en-de-set.csv": "a;b;score\ndog;Hund;4,0\nbig house;Gebäude;2,5\ncar;Liebe;0\nzzzz;Auto;1",
        "en/pairs.txt": "car vehicle 4\ncar road 2\ncar cheese 0",
        "en/questions-words.txt": ": family\nman woman king queen\nman woman king cheese",
        "parallel.tsv": "The dog drinks water.\tDer Hund trinkt Wasser.\n"
        "The king loves music!\tDer König liebt Musik!\nzzzz\tyyyy",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    parallel = tmp_path / "parallel.tsv", "en", "de"
    found = umwe.load_run("demo").evaluate(similarity=tmp_path, parallel=parallel).to_dict()
    across, sentences = found["similarity"]["en-de"], found["sentences"]
    assert (across["spearman"], across["coverage"]) == (1, 75)
    assert [(row["before"], row["after"]) for row in found["monolingual"]] == [(1, 1), (50, 50)]
    assert (sentences["p1"], sentences["queries"]) == (100, 2)
