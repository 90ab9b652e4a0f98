"""Make the bundled dictionaries, and their credits, by merging open sources.

    python scripts/build_dictionaries.py SOURCES

assets/README.md says how to fill the SOURCES folder. Run scripts/build_word_lists.py first.
"""

import sys
import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from pathlib import Path

import zopfli.gzip
from lexicon import apertium, german
from lexicon import morphology as m
from lexicon.credits import write_credits
from lexicon.folders import Sources
from lexicon.links import read_links
from lexicon.merging import Lexicon

from umwe.core.choices import pair_name
from umwe.data.bundled import DICTIONARIES, LANGUAGES, PAPER_LANGUAGES, bundled_vectors
from umwe.data.dictionaries.names import LEARN, TEST
from umwe.data.display import is_content_word, is_obscene, usual_capitals
from umwe.data.files.atomic import write_atomically
from umwe.data.vectors.stored import load_words

PAIRS = [
    pair for pair in permutations(LANGUAGES, 2) if "en" in pair or set(pair) <= set(PAPER_LANGUAGES)
]
TEST_WORDS = 1500
LEARNING_WORDS = 4000  # With more, the dictionaries would not fit in their 2 MiB.
WELL_ATTESTED = 7.0  # Test words are drawn from those whose best translation has these points.

Entries = Mapping[str, Mapping[str, float]]  # Each source word's translations, with their points.


def read_forms(sources: Sources, language: str, words: Sequence[str]) -> m.Readings:
    """Return the readings of a vocabulary's words, which are given with their usual capitals."""
    if language not in PAPER_LANGUAGES:
        return {word: m.uninflected_readings(word) for word in words if not word.isascii()}
    words = [word for word in words if word.replace("-", "").isalpha()]
    if language == "de":
        readings = german.read_forms(sources, words)
    else:
        readings = apertium.read_forms(sources, language, words)
        readings |= {x.lower(): m.guess_readings(x) for x in words if not readings.get(x.lower())}
    m.add_plurals_as_lemmas(readings)
    return readings


def build_lexicon(sources: Sources) -> Lexicon:
    """Analyse every bundled word, and gather the sources' links between their lemmas."""
    words = {
        language: [usual_capitals(word, language) for word in load_words(bundled_vectors(language))]
        for language in LANGUAGES
    }
    readings = {language: read_forms(sources, language, words[language]) for language in words}
    return Lexicon(readings, read_links(sources, words))


def find_entries(lexicon: Lexicon, source: str, target: str) -> Entries:
    """Return the content words of the source language with their printable translations."""

    def is_printable(form: str) -> bool:
        parts = {reading.part_of_speech for reading in lexicon.readings[target][form]}
        is_abbreviation = len(form) < 3 and form.isascii() and m.VERB not in parts  # hr, but not go
        return not is_abbreviation and not is_obscene(form, target)

    entries = {
        word: {form: points for form, points in forms.items() if is_printable(form)}
        for word, forms in lexicon.translate_words(source, target).items()
        if is_content_word(word, source, rank=0)
    }
    return {word: forms for word, forms in entries.items() if forms}


def choose_test_words(entries: Entries, readings: m.Readings, language: str) -> set[str]:
    """Choose well-attested words that are not names, as far as possible from one quarter of all.

    The quarter is the one that `Gold` keeps from learning in a dictionary of one file. Supervised
    runs learned from such files when the bundled dictionaries were FreeDict's alone, so they have
    not seen these words.
    """

    def is_name(word: str) -> bool:
        parts = {reading.part_of_speech for reading in readings[word]}
        return language in PAPER_LANGUAGES and m.NAME in parts

    def order(word: str) -> tuple[bool, float, int]:
        checksum = zlib.crc32(word.encode())  # It also shuffles the words, alike in every build.
        return checksum % 4 != 0, -min(max(entries[word].values()), WELL_ATTESTED), checksum

    return set(sorted((word for word in entries if not is_name(word)), key=order)[:TEST_WORDS])


def write_part(path: Path, entries: Entries, words: Iterable[str]) -> None:
    """Write some words' entries, in alphabetical order, which compresses best."""
    lines = sorted(f"{word} {form}\n" for word in words for form in entries[word])
    write_atomically(path, zopfli.gzip.compress("".join(lines).encode(), numiterations=5))


def write_dictionaries(lexicon: Lexicon) -> None:
    """Write each pair's test part, and its most frequent other words as the part to learn from."""
    for source, target in PAIRS:
        entries, name = find_entries(lexicon, source, target), pair_name(source, target)
        tested = choose_test_words(entries, lexicon.readings[source], source)
        by_frequency = load_words(bundled_vectors(source))
        others = [word for word in by_frequency if word in entries and word not in tested]
        write_part(DICTIONARIES / f"{name}{TEST}.txt.gz", entries, tested)
        write_part(DICTIONARIES / f"{name}{LEARN}.txt.gz", entries, others[:LEARNING_WORDS])
        print(name, len(tested), "test words of", len(entries), flush=True)


def main(sources: Sources) -> None:
    """Rebuild the dictionaries and their credits."""
    write_dictionaries(build_lexicon(sources))
    write_credits(sources, DICTIONARIES / "CREDITS")


if __name__ == "__main__":
    main(Sources(Path(sys.argv[1])))
