"""Splits raw text into sentences and words, in any script that puts spaces between its words."""

from collections.abc import Sequence
from statistics import fmean

import regex

from umwe.core.errors import InputError
from umwe.core.vocabulary import Spelling

# Letters with their marks, and digits. Between those, also an apostrophe, a hyphen, the joiners of
# Persian and of Indic scripts, Catalan's middle dot, and Hebrew's geresh and gershayim.
WORD = regex.compile(
    r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*+(?:['\-\u200c\u200d·׳״]{1,2}+[\p{L}\p{M}\p{N}]++)*+"
)
SENTENCE_END = regex.compile(r"(?<=[.!?…।॥؟۔።。][\"”’»)]?) +(?!\p{Ll})|\n")
# In text that was wrapped at a margin, a long line is followed by the rest of its sentence.
WRAPPED_LINE_END = regex.compile(r"\n(?<=[^\n]{55}\n)(?<![^\n]{101}\n) *(?=\p{Ll})")
CONTROL_CHARACTER = regex.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
LONGEST_SENTENCE = 400
PIECE_OF_SENTENCE = regex.compile(rf"\S.{{0,{LONGEST_SENTENCE}}}(?= |$)|\S+")

# Scripts that are written without spaces, each with a length that its words stay below on average.
UNSPACED_SCRIPTS = {
    "Chinese or Japanese": (regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]+"), 4),
    "Thai, Lao, Khmer or Burmese": (regex.compile(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]+"), 10),
}


def split_sentences(text: str) -> list[str]:
    """Split text at line ends and full stops. What is still too long is cut into pieces."""
    text = WRAPPED_LINE_END.sub(" ", CONTROL_CHARACTER.sub(" ", text))
    sentences = []
    for sentence in map(str.strip, SENTENCE_END.split(text)):
        if len(sentence) > LONGEST_SENTENCE:
            sentences += PIECE_OF_SENTENCE.findall(sentence)
        elif sentence:
            sentences.append(sentence)
    return sentences


def split_into_words(sentences: Sequence[str], spelling: Spelling) -> list[list[str]]:
    """Return each sentence's words in a language's spelling, with curly apostrophes made plain."""
    if not sentences:
        return []
    text = spelling("\n".join(sentences).replace("’", "'").replace("\xad", ""))
    return [WORD.findall(sentence, concurrent=False) for sentence in text.split("\n")]


def estimate_words(line: str) -> int:
    """Estimate how many words a line has, even in a script that is written without spaces."""
    spaced = sum(any(map(str.isalpha, field)) for field in line.split())
    scripts = UNSPACED_SCRIPTS.values()
    return spaced + sum(
        len(run) // length for runs, length in scripts for run in runs.findall(line)
    )


def check_segmented(name: str, text: str) -> None:
    """Refuse text that is mostly in a script without spaces, unless its words were split."""
    letters = sum(map(len, WORD.findall(text)))
    for script, (runs, usual_length) in UNSPACED_SCRIPTS.items():
        lengths = [len(run) for run in runs.findall(text)]
        if sum(lengths) > letters / 2 and fmean(lengths) > usual_length:
            raise InputError(
                f"{name} looks like {script} with no spaces between its words. Segment it first, "
                "for example with jieba (Chinese), MeCab (Japanese) or PyThaiNLP (Thai)."
            )
