"""These functions read each open dictionary as links between the lemmas of two languages."""

import gzip
import itertools
import re
import string
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from lexicon import apertium
from lexicon import morphology as m
from lexicon.east_asian import Sense, read_cedict, read_edict
from lexicon.folders import Sources

# The three-letter codes of FreeDict and the wordnets.
CODES = {"en": "eng", "de": "deu", "fr": "fra", "es": "spa", "it": "ita", "pt": "por"}
CODES |= {"zh": "cmn", "ja": "jpn"}
WORDNETS = {"es": "mcr/wn-data-spa.tab", "it": "ita/wn-data-ita.tab", "pt": "por/wn-data-por.tab"}
WORDNET_PARTS = {"n": m.NOUN, "v": m.VERB, "a": m.ADJECTIVE, "s": m.ADJECTIVE, "r": m.ADVERB}
BASE_64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
REMARKS = re.compile(r"<[^>]*>|\[[^\]]*\]|\([^()]*\)|\{[^}]*\}|/+[^/]*/+|\b\d+\.")
# Ding writes a verb's objects beside it: "jdn./etw. sehen :: to see sb./sth.".
OBJECTS = re.compile(r"\b(jd[nms]?|etw|sb|sth)\.('s|’s)?/?")
NOT_VERBS = m.OPEN_CLASSES - {m.VERB}
MOST_SENSES = 4  # A word's later senses are seldom what it means in a text.
MOST_JMDICT_SENSES = 2  # Each of its senses has many glosses.


class Link(NamedTuple):
    """This is one source's claim that two lemmas translate each other."""

    source: str
    languages: tuple[str, str]
    lemmas: tuple[str, str]
    parts_of_speech: frozenset[str] = m.OPEN_CLASSES  # All of them, where the source does not say.


class Member(NamedTuple):
    """This is one language's word for a meaning that several languages share."""

    meaning: Hashable
    part_of_speech: str
    language: str
    lemma: str


def read_links(sources: Sources, words: Mapping[str, Sequence[str]]) -> Iterator[Link]:
    """Yield the links of every source. `words` has each vocabulary, with its usual capitals."""
    for languages, base in find_freedicts(sources).items():
        yield from freedict_links(base, languages)
    yield from ding_links(sources)
    yield from sense_links("CC-CEDICT", "zh", read_cedict())
    japanese = ((word, senses[:MOST_JMDICT_SENSES]) for word, senses in read_edict(sources))
    yield from sense_links("JMdict", "ja", japanese)
    yield from shared_meanings("Wiktionary", wiktionary_members(sources))
    yield from shared_meanings("wordnets", wordnet_members(sources))
    yield from shared_meanings("Apertium", catalan_members(sources, words))


def find_freedicts(sources: Sources) -> dict[tuple[str, str], Path]:
    """Return the FreeDict dictionaries in use, as paths with no suffix.

    Those between English and German are copies of Ding, and Japanese-English is a copy of JMdict.
    """
    bases = {
        (first, second): sources.debian / "dictd" / f"freedict-{CODES[first]}-{CODES[second]}"
        for first, second in itertools.permutations(CODES, 2)
        if {first, second} != {"en", "de"} and first != "ja"
    }
    return {pair: base for pair, base in bases.items() if base.with_suffix(".index").exists()}


def read_freedict(base: Path) -> dict[tuple[int, int], tuple[str, str]]:
    """Return a dictd file's index keys with their entries, by start and length."""
    body = gzip.decompress(base.with_suffix(".dict.dz").read_bytes())
    entries = {}
    for line in base.with_suffix(".index").read_text(encoding="utf-8").splitlines():
        key, *numbers = line.split("\t")
        start, length = (
            sum(BASE_64.index(digit) * 64**place for place, digit in enumerate(reversed(number)))
            for number in numbers[:2]
        )
        entries[start, length] = key, body[start : start + length].decode()
    return entries


def freedict_links(base: Path, languages: tuple[str, str]) -> Iterator[Link]:
    """Yield the links of one FreeDict dictionary, naming WikDict if it was made from that."""
    entries = read_freedict(base).values()
    notice = "".join(entry for key, entry in entries if key.startswith("00database"))
    source = "WikDict" if "WikDict" in notice else "FreeDict"
    for key, entry in entries:
        if key.startswith("00database"):
            continue
        head, *lines = entry.split("\n")
        # The other lines are definitions and examples, in the headword's language.
        senses = lines[:1] + [line for line in lines[1:] if re.match(r"\d+\. ", line)]
        parts = _tagged_parts(head)
        for lemmas in itertools.product(_words(head), _words(",".join(senses[:MOST_SENSES]))):
            yield Link(source, languages, lemmas, parts)


def ding_links(sources: Sources) -> Iterator[Link]:
    """Yield the links of Ding's German-English lines. Only a line's first part has lemmas."""
    for line in (sources.debian / "trans" / "de-en").read_text(encoding="utf-8").splitlines():
        if line.startswith("#") or "::" not in line:
            continue
        german, english = (side.split("|")[0] for side in OBJECTS.sub("", line).split("::")[:2])
        # A tag such as [min.] or [ugs.] marks a sense that is technical, regional or slang.
        source = "Ding, special" if "[" in german else "Ding"
        for lemma in _words(german.replace("sich ", ""), ";"):
            for gloss, parts in _english_lemmas(REMARKS.sub("", english).split(";")):
                yield Link(source, ("de", "en"), (lemma, gloss), parts)


def sense_links(
    source: str, language: str, entries: Iterable[tuple[str, list[Sense]]]
) -> Iterator[Link]:
    """Yield the links from Chinese or Japanese words to their glosses of one word."""
    for word, senses in entries:
        for sense in senses[:MOST_SENSES]:
            if not sense.tags & {"arch", "obsc", "obs", "derog", "vulg", "sl", "slang", "old"}:
                for gloss, parts in _english_lemmas(sense.glosses):
                    verbs = {m.VERB} if "vs" in sense.tags else set()  # a noun that takes する
                    yield Link(source, (language, "en"), (word, gloss), parts | verbs)


def shared_meanings(source: str, members: Iterable[Member]) -> Iterator[Link]:
    """Yield a link for every two words of different languages that share a meaning."""
    groups = defaultdict(set)
    for member in members:
        groups[member.meaning, member.part_of_speech].add((member.language, member.lemma))
    for (_, part), group in groups.items():
        parts = frozenset({part, m.NAME} if part == m.NOUN else {part})
        for (first, a), (second, b) in itertools.combinations(sorted(group), 2):
            if first != second:
                yield Link(source, (first, second), (a, b), parts)


def wiktionary_members(sources: Sources) -> Iterator[Member]:
    """Yield Wiktionary's translations, which the Extended Open Multilingual Wordnet groups."""
    for language, code in CODES.items():
        yield from _read_wordnet(
            sources.corpora / f"extended_omw/wikt/wn-wikt-{code}.tab", language
        )


def wordnet_members(sources: Sources) -> Iterator[Member]:
    """Yield the words of the Spanish, Italian, Portuguese and English wordnets."""
    for language, name in WORDNETS.items():
        yield from _read_wordnet(sources.corpora / "omw-1.4" / name, language)
    for name in ("noun", "verb", "adj", "adv"):
        index = (sources.corpora / "wordnet" / f"index.{name}").read_text(encoding="utf-8")
        for line in index.splitlines():
            if not line.startswith(" "):  # The licence is indented.
                lemma, letter, count, *fields = line.split()
                for synset in fields[-int(count) :][:MOST_SENSES]:
                    yield Member(synset, WORDNET_PARTS[letter], "en", lemma)


def catalan_members(sources: Sources, words: Mapping[str, Sequence[str]]) -> Iterator[Member]:
    """Yield the lemmas that Apertium translates into a Catalan lemma, or from it."""
    found = []
    for language in apertium.PACKAGES:
        analysed = apertium.analyse(sources, language, words[language]).values()
        analyses = sorted(set(itertools.chain.from_iterable(analysed)))
        found += [(language, *pair) for pair in apertium.translate(sources, language, analyses)]
    catalan = sorted({translation for _, _, translation in found})
    for language in apertium.PACKAGES:
        back = apertium.translate(sources, language, catalan, from_catalan=True)
        found += [(language, own, meaning) for meaning, own in back]
    for language, own, meaning in found:
        if own.part_of_speech == meaning.part_of_speech != m.FUNCTION:
            yield Member(meaning.lemma, own.part_of_speech, language, own.lemma)


def _read_wordnet(path: Path, language: str) -> Iterator[Member]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if entry := re.fullmatch(r"(\d+)-(\w)\t(?:\w+:)?lemma\t(\S+)", line):
            yield Member(entry[1], WORDNET_PARTS[entry[2]], language, entry[3])


def _tagged_parts(head: str) -> frozenset[str]:
    """Return the parts of speech that a FreeDict headword's tag allows."""
    tag = re.search(r"<(\w+)", head)
    known = {"n": {m.NOUN, m.NAME}, "pn": {m.NOUN, m.NAME}, "v": {m.VERB}}
    known |= {"adj": {m.ADJECTIVE}, "adv": {m.ADVERB}}
    return frozenset(known.get(tag[1] if tag else "", m.OPEN_CLASSES))


def _without_remarks(text: str) -> str:
    return REMARKS.sub("", REMARKS.sub("", text))  # Twice, for brackets within brackets.


def _words(text: str, separators: str = ",;") -> list[str]:
    """Return the items of a list that are single words."""
    items = (item.strip() for item in re.split(f"[{separators}]", _without_remarks(text)))
    return [item for item in items if item and " " not in item]


def _english_lemmas(glosses: Iterable[str]) -> Iterator[tuple[str, frozenset[str]]]:
    """Yield the glosses that are one word, with "to" taken as the mark of a verb."""
    for gloss in glosses:
        match _without_remarks(gloss).split():
            case ["to", verb]:
                yield verb, frozenset({m.VERB})
            case [word]:
                yield word, NOT_VERBS
