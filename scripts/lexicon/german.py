"""These functions analyse German words with the Hanover Tagger.

The tagger gives a lemma and a word class. Number comes from the plurals in the Ding dictionary,
and tense and person from the ending.
"""

import re
from collections.abc import Iterable, Iterator

from HanTa.HanoverTagger import HanoverTagger

from lexicon import morphology as m
from lexicon.folders import Sources

# Readings whose log probability is further than this below the likeliest are ignored.
CUTOFF = 3
IGNORED_TAGS = ("FM", "XY", "TRUNC", "NNI", "$", "VV(IMP)", "PTKVZ")


def read_forms(sources: Sources, words: Iterable[str]) -> m.Readings:
    """Return the readings of words, which are given with their usual capitals."""
    tagger = HanoverTagger("morphmodel_ger.pgz")
    ding = (sources.debian / "trans" / "de-en").read_text(encoding="utf-8")
    plurals = {plural.lower() for plural in re.findall(r"(\w+) \{pl\}", ding)}
    readings: m.Readings = {}
    for spelled in words:
        word = spelled.lower()
        tags = [tag for tag, _ in tagger.tag_word(word, casesensitive=False, cutoff=CUTOFF)]
        kept = {tag for tag in tags if not tag.startswith(IGNORED_TAGS) and tag != "NE"}
        if spelled != word:
            kept |= {"NN", "NE"} if tags[:1] == ["NE"] else {"NN"}
        readings[word] = set()
        for tag in kept:
            lemma = tagger.analyze(spelled, pos=tag, casesensitive=False)[0].lower()
            readings[word].update(_readings(word, lemma, tag, plurals))
    return readings


def _readings(word: str, lemma: str, tag: str, plurals: set[str]) -> Iterator[m.Reading]:
    if tag == "NE":
        yield m.Reading(word.capitalize(), m.NAME)
    elif tag.startswith("NN"):
        if word in plurals or (word != lemma and word.endswith("n")):
            yield m.Reading(lemma.capitalize(), m.NOUN, m.PLURAL)
        if word == lemma or (word not in plurals and not word.endswith("n")):
            yield m.Reading(lemma.capitalize(), m.NOUN, m.SINGULAR)
    elif tag.startswith("ADJ"):
        yield from _adjective_readings(word, lemma, inflected=tag == "ADJ(A)")
    elif tag == "ADV":
        yield m.Reading(word, m.ADVERB)
    elif tag == "VV(PP)":
        yield m.Reading(lemma, m.VERB, m.participle() | m.finite("past", ["3sg"]))
        yield m.Reading(word, m.ADJECTIVE)
    elif tag.startswith("VV"):
        inflections = _finite_inflections(word, lemma) if tag == "VV(FIN)" else m.INFINITIVE
        yield m.Reading(lemma, m.VERB, inflections)
    else:
        yield m.Reading(lemma, m.FUNCTION)


def _adjective_readings(word: str, lemma: str, inflected: bool) -> Iterator[m.Reading]:
    stem = re.sub("e[mnrs]?$", "", word) if inflected and word != lemma else word
    if stem.endswith("st") and not lemma.endswith(("st", "ste")):
        yield m.Reading(lemma, m.ADJECTIVE, m.SUPERLATIVE)
    elif stem.endswith("er") and not lemma.endswith(("er", "ere")):
        yield m.Reading(lemma, m.ADJECTIVE, m.COMPARATIVE)
        yield m.Reading(stem, m.ADJECTIVE)
    else:
        yield m.Reading(lemma, m.ADJECTIVE)
    if not inflected:  # A bare adjective is also an adverb.
        yield m.Reading(word, m.ADVERB)


def _finite_inflections(word: str, infinitive: str) -> frozenset[str]:
    stem = re.sub("e?n$", "", infinitive)
    if word == infinitive:
        return m.finite("present", ["1pl", "3pl"])
    if word == stem + "e":
        return m.finite("present", ["1sg"])
    # Strong verbs change their vowel in the present too: gibt, fährt, läuft, nimmt, liest.
    changed = re.search("[äö]", word) or (re.search("e(?!i)", stem) and "i" in word)
    if word in (stem + "t", stem + "et") or (
        changed and word.endswith("t") and word != stem + "st"
    ):
        return m.finite("present", ["3sg"])
    if word.endswith("st"):
        return m.finite("present", ["2sg"])
    return m.finite("past", ["1pl", "3pl"] if word.endswith("n") else ["1sg", "3sg"])
