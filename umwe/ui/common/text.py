"""The words that the app uses for runs and settings, and the escaping that keeps text as text."""

import re
from collections.abc import Iterable

from umwe.core.choices import Stage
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
NUMBER_WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def plain(text: object) -> str:
    """Escape text for a label, caption or alert, which would otherwise read it as Markdown."""
    return isolate_right_to_left(re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", str(text)))


def bold(text: object) -> str:
    """Escape text like `plain`, and make it bold."""
    return f"**{plain(text)}**"


def number_word(count: int) -> str:
    """Write a count up to ten as a word, and a larger one in digits."""
    return NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else f"{count:,}"


def list_languages(languages: Iterable[str]) -> str:
    """Name some languages as a sentence would: "English, German and French"."""
    *others, last = map(language_name, languages)
    return f"{', '.join(others)} and {last}" if others else last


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
