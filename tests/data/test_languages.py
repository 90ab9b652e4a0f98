"""Finding fastText's languages by code or by name."""

import pytest

from umwe.core.errors import InputError
from umwe.data.languages import all_languages, find_language, language_name, require_language


def test_there_are_157_languages_besides_english_and_44_have_a_dictionary_with_it():
    assert len({language.code for language in all_languages()} - {"en"}) == 157
    assert sum(language.has_muse_dictionary for language in all_languages()) == 44


def test_every_name_finds_its_own_language():
    for language in all_languages():
        for name in (language.code, language.name, language.native_name, *language.other_names):
            assert find_language(name) == language


@pytest.mark.parametrize(
    ("typed", "code"),
    [(" HINDI ", "hi"), ("हिंदी", "hi"), ("francais", "fr"), ("serbo croatian", "sh"), ("nb", "no")],
)
def test_names_are_found_as_people_type_them(typed, code):
    assert find_language(typed).code == code


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean Portuguese"):
        require_language("Portugese")


def test_only_a_code_is_shown_as_a_languages_name():
    labels = ["hi", "nb", "en_1900", "d-e"]
    assert [language_name(label) for label in labels] == ["Hindi", "Norwegian", "en_1900", "d-e"]
