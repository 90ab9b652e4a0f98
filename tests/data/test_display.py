"""Examples show content words, with their usual capitals."""

import pytest

from umwe.data.bundled import LANGUAGES, bundled_vectors
from umwe.data.display import is_content_word, usual_capitals
from umwe.data.vectors.stored import load_words


@pytest.mark.parametrize(
    ("language", "usual"),
    [
        ("de", "Haus Hund Waschbecken Berlin gehen schnell außerdem die USA"),
        ("en", "Paris Monday English house the however meanwhile I"),
        ("fr", "Paris France maison français le cependant"),
        ("es", "España perro"),
        ("de_1950", "Haus"),
        ("zh", "狗"),
        ("nl", "huis parijs"),
    ],
)
def test_words_get_their_usual_capitals(language, usual):
    assert [usual_capitals(word, language) for word in usual.lower().split()] == usual.split()


@pytest.mark.parametrize("language", LANGUAGES)
def test_capitals_never_change_a_word_in_any_other_way(language):
    words = load_words(bundled_vectors(language))
    assert tuple(usual_capitals(word, language).lower() for word in words) == words


@pytest.mark.parametrize(
    ("language", "content", "others"),
    [
        ("en", "dog time Paris go-kart", "</s> . \ufffd 3rd the is has n't x www fucking porn"),
        ("de", "hund zeit gehen", "der ist wurden hat ficken geile"),
        ("fr", "chien maison peut-on", "le l' est dans salopes"),
        ("es", "perro grande", "el porque mierda"),
        ("it", "cane regina pesce", "della che cazzi"),
        ("pt", "cachorro cerveja comer", "uma não buceta"),
        ("zh", "狗 经济 学生", "的 ， 彩票 时时彩 开奖 彩神 色情 \ufffd\ufffd"),
        ("ja", "犬 食べる 写真", "の です 為る 其の 、 セックス"),
    ],
)
def test_a_bundled_language_is_judged_by_its_lists_at_any_rank(language, content, others):
    words = [*content.split(), *others.split()]
    for rank in (0, 5000):
        assert [word for word in words if is_content_word(word, language, rank)] == content.split()


@pytest.mark.parametrize(
    ("language", "word"), [("nl", "huis"), ("hi", "किताब"), ("ko", "개"), ("fa", "کتاب\u200cها")]
)
def test_in_any_other_language_the_most_frequent_words_count_as_function_words(language, word):
    assert is_content_word(word, language, 1000)
    assert not is_content_word(word, language, 10)


def test_in_any_other_language_symbols_and_obscenities_are_still_left_out():
    assert not any(is_content_word(word, "nl", 1000) for word in ("</s>", "", "kut", "porn", "-"))
