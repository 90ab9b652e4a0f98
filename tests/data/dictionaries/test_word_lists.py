import pytest

from umwe.core.vocabulary import Spelling, Vocabulary
from umwe.data.dictionaries.word_lists import read_counts, split_words


def test_a_pasted_list_keeps_phrases_and_drops_punctuation():
    pasted = 'dog, ice  cream;cow\r\n\r\n"hen"\thouse.\n,\n10,000\n2. ¿qué?\n- c++\n-ing\r'
    expected = ["dog", "ice cream", "cow", "hen", "house", ",", "10,000", "qué", "c++", "-ing"]
    assert split_words(pasted) == expected


def test_a_known_word_keeps_its_punctuation(bundled):
    vocabulary = Vocabulary.build(Spelling("en"), ["etc.", "house"], bundled("en", 2).vectors)
    assert split_words("Etc., house.", vocabulary) == ["Etc.", "house"]


@pytest.mark.parametrize(
    "text",
    [
        "word;count\nthe;1.200\n2010;40\nice cream;3",
        "1200 the\n 40 2010\n3 ice cream",
        "the 1,200\n2010 40\nice cream 3",
        "1\tthe\t1200\n2\t2010\t40\n3\tice cream\t3",
    ],
)
def test_counts_read_the_same_however_they_were_saved(saved, text):
    assert read_counts(saved(text)) == {"the": 1200, "2010": 40, "ice cream": 3}
