"""These functions analyse English and Romance words with Apertium, and translate them to Catalan.

Apertium pairs each of the five languages with Catalan, so a Catalan word serves as the meaning
that its translations share. They need `lt-proc`, from Debian's lttoolbox.
"""

import re
import subprocess
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from lexicon import morphology as m
from lexicon.folders import Sources

# Each language's code in Apertium, and the package that pairs it with Catalan.
PACKAGES = {
    "en": ("eng", "apertium-eng-cat"),
    "fr": ("fra", "apertium-fra-cat"),
    "es": ("spa", "apertium-spa-cat"),
    "it": ("ita", "apertium-cat-ita"),
    "pt": ("por", "apertium-por-cat"),
}
PARTS_OF_SPEECH = {"n": m.NOUN, "vblex": m.VERB, "adj": m.ADJECTIVE, "adv": m.ADVERB, "np": m.NAME}
TENSES = {"pri": "present", "pres": "present", "ifi": "past", "pii": "imperfect"}
TENSES |= {"fti": "future", "cni": "conditional", "prs": "subjunctive", "pis": "past subjunctive"}
PLAIN_WORD = re.compile(r"[^\W\d_]+(-[^\W\d_]+)*")


class Analysis(NamedTuple):
    """This is one of Apertium's analyses, such as casa<n><f><pl>."""

    lemma: str
    tags: tuple[str, ...]

    def __str__(self) -> str:
        return self.lemma + "".join(f"<{tag}>" for tag in self.tags)

    @property
    def part_of_speech(self) -> str:
        """Return the open word class, or FUNCTION for any other."""
        return PARTS_OF_SPEECH.get(self.tags[0], m.FUNCTION)


def analyse(sources: Sources, language: str, words: Iterable[str]) -> dict[str, list[Analysis]]:
    """Return the analyses of each word that is made of letters, by its lower-cased form."""
    plain = [word for word in words if PLAIN_WORD.fullmatch(word)]
    transducer = f"{PACKAGES[language][0]}-cat.automorf.bin"
    answers = _look_up(sources, language, transducer, "-w", plain)
    return {word.lower(): analyses for word, analyses in zip(plain, answers)}


def translate(
    sources: Sources, language: str, analyses: Sequence[Analysis], from_catalan: bool = False
) -> Iterator[tuple[Analysis, Analysis]]:
    """Yield each analysis with each of its translations into Catalan, or from it."""
    code = PACKAGES[language][0]
    transducer = f"cat-{code}.autobil.bin" if from_catalan else f"{code}-cat.autobil.bin"
    answers = _look_up(sources, language, transducer, "-b", [f"^{one}$" for one in analyses])
    for analysis, translations in zip(analyses, answers):
        yield from ((analysis, translation) for translation in translations)


def read_forms(sources: Sources, language: str, words: Iterable[str]) -> m.Readings:
    """Return the readings of words, which are given with their usual capitals."""
    analysed = analyse(sources, language, words)
    own_lemmas = {
        _derived_form(analysis): word
        for word, analyses in reversed(analysed.items())  # The most frequent spelling wins.
        for analysis in analyses
        if "pl" not in analysis.tags and not {"pp", "f"} <= set(analysis.tags)
    }
    readings: m.Readings = {}
    for word, analyses in analysed.items():
        usual = [analysis for analysis in analyses if not _is_rare(analysis, analysed)] or analyses
        readings[word] = {
            reading
            for analysis in usual
            for reading in _readings(word, analysis, language, own_lemmas)
        }
    return readings


def _look_up(
    sources: Sources, language: str, transducer: str, mode: str, lines: Sequence[str]
) -> list[list[Analysis]]:
    """Run a transducer, and return for each line the analyses that are of one whole word."""
    path = sources.debian / "apertium" / PACKAGES[language][1] / transducer
    # A null character ends each line, or neighbouring words would be read as a phrase.
    text = "".join(f"{line}\n\0" for line in lines)
    done = subprocess.run(
        ["lt-proc", "-z", mode, path], input=text, capture_output=True, encoding="utf-8", check=True
    )
    found = []
    for answer in done.stdout.split("\0")[: len(lines)]:
        choices = answer.strip().strip("^$").split("/")[1:] if answer.count("^") == 1 else []
        parsed = (re.fullmatch(r"([\w'-]+)((?:<[^>]+>)+)(\+.*)?", choice) for choice in choices)
        found.append([_analysis(match) for match in parsed if match])
    return found


def _analysis(match: re.Match[str]) -> Analysis:
    tags = re.findall(r"<([^>]+)>", match[2])
    return Analysis(match[1], (*tags, "enclitic") if match[3] else tuple(tags))


def _is_rare(analysis: Analysis, vocabulary: Container[str]) -> bool:
    """Say whether a verb or its form is one that few texts use, as "casas" is for "you marry"."""
    is_rare_form = bool({"imp", "p2", "prs"} & set(analysis.tags))
    return analysis.part_of_speech == m.VERB and (is_rare_form or analysis.lemma not in vocabulary)


def _derived_form(analysis: Analysis) -> tuple[str, str] | None:
    """Identify a participle or a feminine noun, which dictionaries list apart from its lemma."""
    if "pp" in analysis.tags:
        return analysis.lemma, "participle"
    if analysis.tags[:2] == ("n", "f"):
        return analysis.lemma, "feminine"
    return None


def _readings(
    word: str, analysis: Analysis, language: str, own_lemmas: dict[tuple[str, str] | None, str]
) -> Iterator[m.Reading]:
    lemma, part, tags = analysis.lemma.lower(), analysis.part_of_speech, set(analysis.tags)
    numbers = m.ANY_NUMBER & tags or m.ANY_NUMBER
    derived = _derived_form(analysis)
    own_lemma = own_lemmas.get(derived, word.removesuffix("s")) if derived else lemma
    if part == m.VERB:
        yield m.Reading(lemma, part, _verb_inflections(tags, numbers, language))
        if derived:
            yield m.Reading(own_lemma, m.ADJECTIVE, numbers)
    elif part == m.ADJECTIVE and {"comp", "sup"} & tags:
        yield m.Reading(lemma, part, m.COMPARATIVE if "comp" in tags else m.SUPERLATIVE)
        yield m.Reading(word, part, numbers)
    else:
        yield m.Reading(own_lemma if part == m.NOUN else lemma, part, numbers)


def _verb_inflections(tags: set[str], numbers: frozenset[str], language: str) -> frozenset[str]:
    if "enclitic" in tags:  # "hacerlo" is two words, and translates no single one.
        return frozenset()
    if "pp" in tags:
        # French and Italian tell the past with an auxiliary and the participle.
        tells_past = language in ("fr", "it") and "f" not in tags and "sg" in numbers
        return m.participle(numbers) | (m.finite("past", ["3sg"]) if tells_past else frozenset())
    if {"ger", "pprs", "ppres", "subs"} & tags:
        return m.GERUND | (m.INFINITIVE if language == "en" else frozenset())
    if language == "en" and {"inf", "pres"} & tags and "p3" not in tags:
        return m.INFINITIVE | m.finite("present", set(m.PERSONS) - {"3sg"})
    if "past" in tags:  # Only English has this tag.
        return m.simple_past()
    if "inf" in tags:
        return m.INFINITIVE
    persons = [x for x in m.PERSONS if f"p{x[0]}" in tags and x[1:] in numbers] or m.PERSONS
    return frozenset().union(*(m.finite(TENSES[tag], persons) for tag in tags & set(TENSES)))
