import openpyxl
import pandas as pd
import pytest

import umwe
from umwe import InputError
from umwe.analysis.sheets import to_csv
from umwe.core.vocabulary import Spelling
from umwe.data.dictionaries.bilingual import preview_dictionary, read_dictionary

EN, DE = Spelling("en"), Spelling("de")
PAIRS = [("dog", "hund"), ("house", "haus"), ("house", "gebäude")]
THREE_LANGUAGES = "Nr,French,English,German\n1,chien,dog,Hund\n2,maison,house,Haus/Gebäude"


@pytest.mark.parametrize(
    "text",
    [
        "dog hund\nhouse haus\nhouse gebäude",
        "dog hund\rhouse\thaus\rhouse  gebäude\r",
        "Dog\t\tHund\r\n\r\nHouse \t Haus\r\nhouse\tGebäude\r\n",
        "\ufeffMy list;\n;\nen;de\ndog;Hund\nhouse;Haus\nhouse;Gebäude\n",
        "sep=;\nde;en\nhund;dog\nhaus;house\ngebäude;house",
        "dog\thund\nhouse haus\nhouse\tgebäude",
        'English,German\n"dog","hund"\nhouse, haus\nhouse,gebäude,\n',
        "target,source\nhund,dog\nhaus,house\ngebäude,house",
        "Deutsch\tENGLISH\nhund\tdog\nhaus; gebäude\thouse".encode("utf-16"),
        "# my own words\ndog hund\nhouse haus, gebäude",
        "dog = hund\nhouse = haus, gebäude",
        "Lesson one\ndog: hund\nhouse - haus\nhouse -> gebäude",
        "dog: hund, hund\nhouse: haus; gebäude",
        'dog,Hund (m)\nhouse,"Haus; Gebäude"',
        "1,dog,hund\n2,house,haus\n3,house,gebäude",
        "dog,hund,n\nhouse,haus,n\nhouse,gebäude,",
        "dog hund 0.9\nhouse haus 0.8\nhouse gebäude 0.5",
        ",,\n,dog,hund\n,house,haus\n,house,gebäude",
        "ID;Notes;Translation;Word\n1;;hund;dog\n2;a, b;haus / gebäude;house\n3;new;;cat",
        "Englisch;Deutsch\ndog;hund\nhouse;haus\nhouse;gebäude",
        "| English | German |\n| dog | hund |\n| house | haus, gebäude |",
        THREE_LANGUAGES,
    ],
)
def test_dictionaries_read_the_same_however_they_were_kept(saved, text):
    assert read_dictionary(saved(text), EN, DE).pairs == PAIRS


def test_words_that_look_like_headings_or_separators_stay_words(saved):
    pairs = [("it", "es"), ("german", "deutsch"), ("however,", "jedoch"), ("24/7", "km/h")]
    pairs += [("1,000", "1.000"), ("word", "wort"), ("to", "zu")]
    for separator in " \t":
        assert read_dictionary(saved("\n".join(map(separator.join, pairs))), EN, DE).pairs == pairs


def test_lines_and_columns_that_are_not_used_are_counted(saved):
    found = read_dictionary(saved("source,target,notes\ndog,hund,x\ndog,hund,\ncat,,"), EN, DE)
    assert found.skipped == {"title or header": 1, "repeated pair": 1, "too few columns": 1}
    assert found.unused_columns == ["notes"]


def test_two_columns_can_be_previewed_and_chosen(saved):
    preview = preview_dictionary(path := saved(THREE_LANGUAGES), rows=1)
    assert preview == (
        ["Nr", "French", "English", "German"],
        [["1", "chien", "dog", "Hund"]],
        (2, 3),
    )
    for columns in ((3, 4), ("english", "German"), ("3", "4")):
        assert read_dictionary(path, columns=columns).pairs == PAIRS
    with pytest.raises(InputError, match=r"no column 'Dutch'\. It has: Nr, French"):
        read_dictionary(path, columns=("English", "Dutch"))


def test_a_stray_third_cell_is_ambiguous_until_columns_are_chosen(saved):
    path = saved("dog,hund\nhouse,haus,gebäude\ncat,katze")
    with pytest.raises(InputError, match="line 2: 3 columns"):
        read_dictionary(path, EN, DE)
    assert len(read_dictionary(path, EN, DE, (1, 2)).pairs) == 3


def test_a_line_break_in_a_cell_stays_in_its_cell(saved):
    path = saved('dog,"der\nalte\nHund"\nhouse,Haus\n",Zitat')
    expected = [("dog", "der alte hund"), ("house", "haus"), ('"', "zitat")]
    assert read_dictionary(path, EN, DE).pairs == expected


def test_a_workbook_reads_like_text(tmp_path):
    book = openpyxl.Workbook()
    rows = [["My words"], [], [None, "English", "Notes", "German"], [None, "Dog", '"a', "Hund"]]
    for row in [*rows, [None, "house", None, "Haus, Gebäude"]]:
        book.active.append(row)
    book.create_sheet("Notes", 0).append(["Collected in May"])
    book.create_sheet("Verbs").append(["run", "laufen"])
    book.save(tmp_path / "list.xlsx")
    with pytest.warns(UserWarning, match="read the sheet 'Sheet', and not 'Verbs'"):
        assert umwe.inspect(tmp_path / "list.xlsx")["pairs"] == list(map(list, PAIRS))


def test_our_own_exports_read_back(tmp_path, saved):
    run = umwe.load_run("demo")
    induced = run.dictionary("en", "de", 400)
    for path in run.export(tmp_path, "dictionary", "en", "de", 400):
        if path.suffix in (".csv", ".txt"):
            assert umwe.inspect(path)["pairs"] == induced[["word", "translation"]].values.tolist()
    awkward = [["-ing", "=x"], ["a,b", '"'], [",", "c/d;e"], ["dog", "hund"]]
    table = pd.DataFrame(awkward, columns=["word", "translation"]).assign(cosine=0.5)
    assert umwe.inspect(saved(to_csv(table, ["A note, beside it."])))["pairs"] == awkward


def test_senses_before_a_spreadsheets_semicolon_stay_in_their_column(saved):
    pairs = read_dictionary(saved("Haus, Heim;house\nAuto, Wagen;car")).pairs
    assert pairs == [("haus", "house"), ("heim", "house"), ("auto", "car"), ("wagen", "car")]
