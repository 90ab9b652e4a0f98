import gzip

import pytest

import umwe
from umwe import InputError
from umwe.data.dictionaries.collection import Gold

PAIRS = "perro,cão\nagua,água\nrey,rei\n"
SCORES = "perro\tcão\t4\nagua\trei\t0.5\nrey\tcão\t1\nagua\tágua\t3.9\n"
SENTENCES = ["el perro\to cão", "el agua\ta água", "el rey\to rei", "la mujer\ta mulher"]


@pytest.fixture(scope="module")
def demo():
    return umwe.load_run("demo")


def fill(folder, files):
    for name, text in files.items():
        content = gzip.compress(text.encode()) if name.endswith(".gz") else text.encode()
        (folder / name).write_bytes(content)
    return folder


@pytest.mark.parametrize(
    "name",
    [
        "es-pt.csv.gz",
        "ES_PT.CSV",
        "es-pt.test.txt",
        "es_pt_test.tsv",
        "yacle.test.freq.2k.es-pt.tsv",
        "Spanish to Portuguese.txt",
        "español-português.txt",
        "es2pt.txt",
    ],
)
def test_a_test_file_is_found_under_the_names_that_people_give_it(tmp_path, name):
    gold = Gold(fill(tmp_path, {name: PAIRS}))
    assert (gold.test_file("es", "pt").name, gold.test_file("pt", "es")) == (name, None)
    assert gold.unused_files(["es", "pt"]) == []


def test_vecmaps_folder_gives_learning_and_test_files_and_names_the_rest(tmp_path):
    files = {"es-pt.train.txt": PAIRS, "es-pt.test.txt": PAIRS, "pt-es.rg65.txt": SCORES}
    gold = Gold(fill(tmp_path, files | {"en-fi.test.txt": PAIRS, "es-pt.pdf": "", "README": ""}))
    assert gold.learning_file("es", "pt").name == "es-pt.train.txt"
    assert (gold.test_file("es", "pt").name, gold.test_file("pt", "es")) == ("es-pt.test.txt", None)
    assert gold.unused_files(["es", "pt"]) == [
        "Did not use en-fi.test.txt: not named for two of the run's languages.",
        "Did not use es-pt.pdf: not text, CSV or .xlsx.",
        "Did not use pt-es.rg65.txt: a similarity set, not a dictionary.",
    ]


def test_a_short_file_does_not_shadow_a_long_one_and_lost_lines_are_counted(demo, tmp_path):
    fill(tmp_path, {"es-pt.txt": "perro cão", "es-pt.csv": PAIRS + "gato,\n"})
    with pytest.warns(UserWarning, match="es-pt"):
        evaluation = demo.evaluate(tmp_path)
    assert evaluation.pairs.loc["es-pt", "queries"] == 3
    assert evaluation.about["notes"] == [
        "Did not use es-pt.txt: the pair is read from es-pt.csv.",
        "es-pt.csv: skipped 1 (too few columns: 1).",
    ]


def test_a_single_file_serves_the_pair_in_its_name_or_its_header(demo, tmp_path):
    fill(tmp_path, {"es-pt.train.txt": PAIRS, "a.csv": "Spanish,PT\n" + PAIRS, "b.csv": PAIRS})
    for name in ("es-pt.train.txt", "a.csv"):
        assert demo.evaluate(tmp_path / name).pairs["queries"].to_dict() == {"es-pt": 3}
    with pytest.raises(InputError, match="does not say which two"):
        demo.evaluate(tmp_path / "b.csv")
    assert Gold(tmp_path / "b.csv", languages=("es", "pt")).test_file("es", "pt").name == "b.csv"


def test_gold_data_with_nothing_usable_is_an_error(demo, tmp_path):
    fill(tmp_path, {"words.txt": PAIRS, "es-pt.txt": "qqq zzz"})
    with pytest.raises(InputError, match=r"words\.txt.*es-pt: no pair has both its words"):
        demo.evaluate(tmp_path)
    with pytest.raises(InputError, match="no similarity set"):
        demo.evaluate(similarity=tmp_path)


def test_every_similarity_set_and_every_parallel_line_is_scored_or_counted(demo, tmp_path):
    lines = [SENTENCES[0], *(f"{line}\tCC-BY" for line in SENTENCES[1:]), "sin traducción"]
    files = {"es-pt-a.txt": SCORES, "ES_PT.rg65.csv": SCORES, "es-pt.txt": PAIRS}
    fill(tmp_path, files | {"sentences.txt": "\n".join(lines)})
    parallel = tmp_path / "sentences.txt", "es", "pt"
    with pytest.warns(UserWarning, match="sentences.txt"):
        found = demo.evaluate(tmp_path / "es-pt.txt", tmp_path, parallel=parallel).to_dict()
    assert {row["set"] for row in found["similarity"].values()} == {"es-pt-a", "ES_PT.rg65"}
    assert (found["sentences"]["queries"], found["sentences"]["coverage"]) == (4, 80)
    assert "sentences.txt: skipped 1 (too few columns: 1)." in found["notes"]


def test_a_dictionary_that_is_the_wrong_way_round_is_noticed_and_turned(demo, tmp_path):
    fill(tmp_path, {"en-de.txt": "hund dog\nwasser water\nkönig king"})
    assert umwe.inspect(tmp_path / "en-de.txt")["wrong_way_round"]
    with pytest.warns(UserWarning, match="wrong way round"):
        assert demo.evaluate(tmp_path).pairs.loc["en-de", "queries"] == 3


def test_identical_tests_on_the_words_that_both_languages_spell_alike(small_run):
    spanish, portuguese = (set(small_run.view().words(language)) for language in ("es", "pt"))
    alike = {word for word in spanish & portuguese if any(map(str.isalpha, word))}
    scores = small_run.evaluate("identical").pairs
    assert scores["queries"].tolist() == [len(alike)] * 2
    assert scores["p1"].min() > 50


def test_a_lone_dictionary_is_split_by_its_words_and_not_their_order(tmp_path, bundled):
    lines, learned = [f"word{n} wort{n}" for n in range(1000)], []
    for order in (lines, lines[::-1]):
        gold = Gold(fill(tmp_path, {"en-de.txt": "\n".join(order)}))
        learned.append(set(gold.for_learning(bundled("en", 9), bundled("de", 9))))
    assert learned[0] == learned[1]
    assert 700 < len(learned[0]) < 800
