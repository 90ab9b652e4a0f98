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
IGNORED_TAGS = ("FM", "XY", "TRUNC", "NNI", "$", "VV(IMP)", "VV(IZU)", "PTKVZ")
PARTICIPLE = re.compile(".*ge.+|(be|emp|ent|er|ver|zer|miss|über|unter|um|wi|voll|hinter).+|.+iert")
# These verbs' past participles are spelled like their infinitives.
OWN_PARTICIPLE = re.compile(
    "(be|emp|ent|er|ge|über|unter|ver)"
    "(fahren|fallen|fangen|geben|gessen|halten|kommen|lassen|raten|schlagen|sehen|tragen|treten)"
)


def read_forms(sources: Sources, words: Iterable[str]) -> m.Readings:
    """Return the readings of words, which are given with their usual capitals."""
    tagger = HanoverTagger("morphmodel_ger.pgz")
    plurals = {plural.lower() for plural in re.findall(r"(\w+) \{pl\}", _read_ding(sources))}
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
            # The tagger guesses freely, so an inflected reading must fit the word's usual capitals.
            if word == lemma or tag.startswith("N") == (spelled != word):
                readings[word].update(_readings(word, lemma, tag, plurals))
    return readings


def only_nouns(sources: Sources, words: Iterable[str]) -> set[str]:
    """Return the words that Ding lists as nouns, and that the tagger takes for nothing else."""
    tagger = HanoverTagger("morphmodel_ger.pgz")
    nouns = {noun.lower() for noun in re.findall(r"(\w+) \{(?:[mfn]|pl)\}", _read_ding(sources))}
    return {
        word
        for word in nouns.intersection(words)
        if all(tag == "NN" for tag, _ in tagger.tag_word(word, casesensitive=False, cutoff=CUTOFF))
    }


def _read_ding(sources: Sources) -> str:
    return (sources.debian / "trans" / "de-en").read_text(encoding="utf-8")


def _readings(word: str, lemma: str, tag: str, plurals: set[str]) -> Iterator[m.Reading]:
    if tag == "NE":
        yield m.Reading(word.capitalize(), m.NAME)
    elif tag.startswith("NN"):
        is_plural = word in plurals or (word != lemma and word.removesuffix("n") in plurals)
        if is_plural:
            yield m.Reading(lemma.capitalize(), m.NOUN, m.PLURAL)
        if word == lemma or (not is_plural and word.endswith("s")):  # the genitive
            yield m.Reading(lemma.capitalize(), m.NOUN, m.SINGULAR)
    elif tag.startswith("ADJ"):
        yield from _adjective_readings(word, lemma, inflected=tag == "ADJ(A)")
    elif tag == "ADV":
        yield m.Reading(word, m.ADVERB)
    elif tag == "VV(PP)":
        if (OWN_PARTICIPLE if word == lemma else PARTICIPLE).fullmatch(word):
            yield m.Reading(lemma, m.VERB, m.participle() | m.finite("past", ["3sg"]))
            yield m.Reading(word, m.ADJECTIVE)
    elif tag == "VV(FIN)":
        yield m.Reading(lemma, m.VERB, _finite_inflections(word, lemma))
    elif tag.startswith("VV"):
        yield m.Reading(lemma, m.VERB, m.INFINITIVE if word == lemma else frozenset())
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
    """Return a verb form's tense and person, or nothing for an imperative or a subjunctive."""
    stem = re.sub("e?n$", "", infinitive)
    regular = {
        stem + "e": m.finite("present", ["1sg"]),
        stem + "st": m.finite("present", ["2sg"]),
        infinitive: m.finite("present", ["1pl", "3pl"]),
        stem + "t": m.finite("present", ["3sg"]),
        stem + "et": m.finite("present", ["3sg"]),
    }
    if word in regular:
        return regular[word]
    # Strong verbs change their vowel outside the past too: gibt, gib, fährt, käme.
    gained_umlaut = re.search("[äöü]", word) and not re.search("[äöü]", stem)
    e_became_i = word.count("i") > stem.count("i") and re.search("(?<!i)e(?![iu])[^e]*$", stem)
    if gained_umlaut or (e_became_i and "ging" not in word):
        is_second_person = word.endswith("st") and not stem.endswith(("s", "ß"))
        person = ["2sg"] if is_second_person else ["3sg"] if word.endswith("t") else []
        return m.finite("present", person)
    if word == stem or word == stem + "est":
        return frozenset()
    return m.simple_past(["1pl", "3pl"] if word.endswith("n") else ["1sg", "3sg"])
