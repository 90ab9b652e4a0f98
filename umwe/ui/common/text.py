"""The words that the app uses for runs and settings, and the escaping that keeps text as text."""

import re
from collections.abc import Iterable

from umwe.core.choices import Pair, Stage
from umwe.core.settings.methods import METHODS
from umwe.data.languages import language_name
from umwe.figures.text import isolate_right_to_left
from umwe.runs.record import Record

LAST_STEPS: dict[str, str] = {
    "shared-metric": "weighted",
    "orthogonal": "rotation only (as in the paper)",
    "mat": "none: before refinement",
}
RETRIEVAL_RULES: dict[str, str] = {
    "csls": "CSLS",
    "cosine": "nearest neighbour",
    "invsoftmax": "inverted softmax",
    "spelling": "CSLS with spelling",
}
ACCURACY = "top-1 accuracy (P@1)"
MARKDOWN = re.compile(
    r"""
    [!#$&*:<>@\[\\\]^`{|}~]
    | (?<![^\W_])[-+=_] | _(?![^\W_])  # Within a word these start no list, rule or emphasis.
    | (?<=\d)[.)](?!\S)                # This would end the number of a list's item.
    | (?<=[wW]{3})\.                   # This would start a link.
    """,
    re.VERBOSE,
)
# Streamlit turns these into links, emoji and arrows even when they are escaped.
SHORTCUTS = re.compile(r"www(?=\.)|https?(?=://)|\S(?=@)|:(?=[\w+/-]+:)|[-<>~](?=[->=])", re.I)
WORD_JOINER = "\u2060"
NUMBER_WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def plain(text: object) -> str:
    """Escape text for a label, caption or alert, which would otherwise read it as Markdown.

    Harmless punctuation is left alone, since a screen reader is given a widget's label unrendered.
    """
    return isolate_right_to_left(MARKDOWN.sub(r"\\\g<0>", str(text)))


def bold(text: object) -> str:
    """Escape a word or a name like `plain`, and make it bold. It never becomes a link."""
    broken = SHORTCUTS.sub(rf"\g<0>{WORD_JOINER}", str(text))
    return f"**{plain(broken)}**"


def number_word(count: int) -> str:
    """Write a count up to ten as a word, and a larger one in digits."""
    return NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else f"{count:,}"


def join_with_and(parts: Iterable[str]) -> str:
    """List some things as a sentence would: "a, b and c"."""
    *others, last = [*parts] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def list_languages(languages: Iterable[str]) -> str:
    """Name some languages as a sentence would: "English, German and French"."""
    return join_with_and(map(language_name, languages))


def describe_pair(pair: Pair) -> str:
    """Name a direction of translation: "German to English"."""
    return " to ".join(map(language_name, pair))


def counted(count: int, noun: str) -> str:
    """Write a count with a noun whose plural ends in s: "1 pair", "1,200 pairs"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def typed_path(text: str) -> str:
    """Return a typed or pasted path without the spaces and quotes around it."""
    return text.strip().strip('"')


def method_label(record: Record) -> str:
    """Name a run's method, or the tool that it was imported from."""
    if record.imported:
        return f"Imported from {record.imported}"
    return METHODS[record.config.method].label


def describe_run(name: str, record: Record, stage: Stage | None = None) -> str:
    """Describe a run in full, as the header's list and every exported file do."""
    config = record.config
    sizes = sorted({given.words for given in record.inputs.values()})
    words = f"{sizes[0]:,}" if len(sizes) == 1 else f"{sizes[0]:,} to {sizes[-1]:,}"
    parts = [
        f"Run {name}: {method_label(record)}, {record.supervision}",
        f"{list_languages(record.inputs)}, {words} words each",
    ]
    if not record.imported:
        last_step = LAST_STEPS[stage or config.finish]
        parts.append(f"{config.preset} preset, seed {config.seed}, last step: {last_step}")
    return "; ".join(parts) + "."
