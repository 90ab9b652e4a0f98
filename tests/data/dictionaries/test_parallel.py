import pytest

from umwe.data.dictionaries.parallel import read_parallel

PAIRS = [("Well, I sleep.", "Nun, ich schlafe."), ("Yes; he eats.", "Ja; er isst.")]


@pytest.mark.parametrize(
    ("name", "header", "line"),
    [
        ("a.txt", "", "{0}\t{1}"),
        ("a.txt", "", "{0}\t{1}\tCC-BY 2.0 (France)"),
        ("a.tsv", "", "12\t{0}\t34\t{1}"),
        ("a.tsv", "German\tEnglish\n", "{1}\t{0}"),
        ("a.csv", "id,source,target\n", '1,"{0}","{1}"'),
    ],
)
def test_sentences_are_found_among_other_columns(saved, name, header, line):
    path = saved(header + "\n".join(line.format(*pair) for pair in PAIRS), name)
    assert read_parallel(path, ("en", "de")).pairs == PAIRS


def test_a_semicolon_divides_sentences_that_hold_commas(saved):
    pairs = [PAIRS[0], ("Yes, he eats.", "Ja, er isst.")] * 5
    text = "\n".join(["English;German", *map(";".join, pairs)])
    assert read_parallel(saved(text, "a.csv"), ("en", "de")).pairs == pairs


def test_a_line_with_no_translation_is_counted(saved):
    found = read_parallel(saved("I sleep.\tIch schlafe.\nTwo words\nI eat.\tIch esse.\tnote"))
    assert (len(found.pairs), found.skipped) == (2, {"too few columns": 1})
