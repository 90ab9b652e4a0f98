import gzip
import textwrap

import numpy as np
import pytest

import umwe
from umwe import InputError
from umwe.core import progress
from umwe.core.linalg import unit
from umwe.core.vocabulary import Spelling
from umwe.data.corpora import cooccurrence, documents
from umwe.data.corpora.tokens import split_into_words, split_sentences
from umwe.data.formats import kind_of
from umwe.data.vectors.reader import read_vectors

EN = Spelling("en")
TOPICS = [
    ["dog", "cat", "cow", "hen", "pig", "goat", "farm", "barn"],
    ["king", "queen", "crown", "throne", "court", "realm", "duke", "reign"],
]


@pytest.fixture(scope="module")
def text():
    """Paragraphs that each keep to one of two topics."""
    random = np.random.default_rng(0)
    sentences = (random.choice(TOPICS[n // 10 % 2], 8) for n in range(300))
    return "\n".join(f"The {' '.join(words)}, 7." for words in sentences) + "\nIt is a rare word."


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("“Don’t,” she said—'well-known' l'eau.", "don't she said well-known l'eau"),
        ("हिन्दी भाषा, क्षमा।", "हिन्दी भाषा क्षमा"),
        ("می\u200cخواهم كَتَبَ؟", "می\u200cخواهم كَتَبَ"),
        ("Ọ̀rọ̀ Cafe\u0301 col·lecció צה״ל", "ọ̀rọ̀ café col·lecció צה״ל"),
    ],
)
def test_marks_and_apostrophes_stay_inside_words(sentence, words):
    assert split_into_words([sentence], EN) == [EN(words).split()]


def test_sentences_are_joined_across_a_margin_and_cut_when_endless():
    long = "This sentence goes on for so long that it has to be wrapped at the margin of the page."
    assert split_sentences(f"Title\n{textwrap.fill(long, 70)} Next\x1b one!") == [
        "Title",
        long,
        "Next  one!",
    ]
    pieces = split_sentences("word " * 1000)
    assert " ".join(pieces).split() == ["word"] * 1000
    assert max(map(len, pieces)) < 500


def test_neighbours_are_counted_the_same_across_blocks(monkeypatch):
    tokens = np.random.default_rng(0).integers(0, 7, 200).astype(np.int32)
    expected = np.zeros((6, 6))
    for i, j in np.ndindex(200, 200):
        if i != j and max(tokens[i], tokens[j]) < 6:
            expected[tokens[i], tokens[j]] += max(0, cooccurrence.WINDOW + 1 - abs(i - j))
    monkeypatch.setattr(cooccurrence, "TOKENS_PER_BLOCK", 33)
    np.testing.assert_array_equal(cooccurrence.count_neighbours(tokens, 6), expected)


def test_a_text_gives_vectors_in_which_a_topics_words_are_neighbours(saved, text):
    shares = []
    with progress.reported_to(shares.append):
        reading = read_vectors(saved(text), EN, 100)
    assert reading.words[0] == "the" and set(reading.words[1:]) == {*TOPICS[0], *TOPICS[1]}
    assert reading.skipped == {"word that occurs under 5 times": 5, "number": 1}
    assert reading.details["tokens"] == 3005 and "too small a text" in reading.details["notices"][0]
    vectors = dict(zip(reading.words, unit(reading.vectors)))
    assert vectors["dog"] @ vectors["cow"] > 0.8 > 0.5 > vectors["dog"] @ vectors["king"]
    assert len(set(reading.examples["dog"])) == 3
    assert all(" dog" in line and line in text.split("\n") for line in reading.examples["dog"])
    assert len(set(shares)) > 2


def test_a_text_reads_the_same_however_it_was_saved(saved, text, tmp_path):
    lines = text.split("\n")
    (tmp_path / "part two").mkdir()
    (tmp_path / "one.txt").write_text("\n".join(lines[:100]), "utf-8-sig")
    (tmp_path / "part two" / "rest").write_text("\n".join(lines[100:]), "utf-16")
    (tmp_path / "cover.png").write_bytes(b"\x89PNG\0\0")
    expected = read_vectors(saved(text), EN, 100)
    one_line = saved(text.replace("\n", " "), "line.txt")
    for path in (saved(gzip.compress(text.replace("\n", "\r\n").encode())), one_line, tmp_path):
        reading = read_vectors(path, EN, 100)
        assert reading.words == expected.words
        np.testing.assert_allclose(reading.vectors, expected.vectors, atol=1e-4)
    assert reading.skipped["file that is not text"] == 1


def test_numbered_verses_are_text_and_a_word_list_with_examples_is_not(saved):
    verse = "And he said, Let there be light: and there was light upon the earth."
    for line in (f"Genesis 1:3: {verse}", f"GEN 1:3\t{verse}", f"12\t{verse}"):
        assert kind_of(saved(f"{line}\n" * 9)) == "vectors"
    for line in (
        f'light,Licht,"{verse}"',
        "light: Licht, Lampe, hell, leicht, Feuer",
        f"a\t{verse}",
    ):
        assert kind_of(saved(f"{line}\n" * 9)) == "dictionaries"
    gloss = "an animal that lives on a farm"
    assert kind_of(saved("\n".join(f"{word}: {gloss}" for word in TOPICS[0]))) == "dictionaries"
    assert kind_of(saved("source,target\n" + f"{gloss},{gloss}\n" * 9)) == "dictionaries"
    assert kind_of(saved(f"Anna: {gloss}\nBen: {gloss}\n" * 9)) == "vectors"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("起初神创造天地。地是空虚混沌，渊面黑暗；神的灵运行在水面上。\n" * 9, "Chinese.*Segment"),
        ("ในปฐมกาลพระเจ้าทรงเนรมิตสร้างฟ้าและแผ่นดิน แผ่นดินก็ว่างเปล่า\n" * 9, "Thai.*Segment"),
        (("Él creó el día y la noche según su corazón.\n" * 9).encode("latin-1"), "UTF-8"),
        ("A text that is far too short to learn anything at all from it.\n" * 3, "too small"),
        ("<html>\n" + "The page that you asked for was not found on this server.\n" * 9, "HTML"),
        ("9 3\n" + "these vectors were damaged into a line of many words\n" * 9, "line 2"),
        ("dog\ncat\nice cream\n" * 99, "2 columns"),
    ],
    ids=["Chinese", "Thai", "latin-1", "short", "page", "vectors", "list"],
)
def test_what_is_not_usable_text_says_why(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        umwe.inspect(saved(content))


def test_segmented_chinese_is_read(saved):
    line = "起初 神 创造 天地 。 地 是 空虚 混沌 ， 渊面 黑暗 ； 神 的 灵 运行 在 水面 上 。\n"
    assert umwe.inspect(saved(line * 9))["first_words"][:3] == ["神", "起初", "创造"]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_text_past_the_limit_is_refused(saved, text, pack, monkeypatch):
    monkeypatch.setattr(documents, "MOST_BYTES", 10_000)
    with pytest.raises(InputError, match="over the limit"):
        umwe.inspect(saved(pack(text.encode())))
