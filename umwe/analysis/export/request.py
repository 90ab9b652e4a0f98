"""What a user asks of an export."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from umwe.core.choices import Format, Pair
from umwe.core.errors import InputError
from umwe.workspace.reading import Source

WordCount = int | Literal["all"] | None
"""How many of each language's most frequent words; "all" is its whole file, None the run's."""


@dataclass(frozen=True)
class Request:
    """An export's format and options."""

    format: Format
    pair: Pair | None = None
    words: WordCount = None
    space: str | None = None
    """The language into whose original space the others are mapped."""
    vectors: Mapping[str, Source] = field(default_factory=dict)
    """Where to read the words that the run lacks, if not where the run read its own."""
    labels: bool = False

    def __post_init__(self) -> None:
        is_count = self.words is not None and not isinstance(self.words, str) and self.words >= 1
        if not is_count and self.words not in (None, "all"):
            raise InputError(f'Export at least one word, or "all", not {self.words!r}.')
        if self.pair and self.space not in (None, *self.pair):
            raise InputError(f"The space of a pair is one of its two languages, not {self.space}.")

    def given_options(self) -> list[str]:
        """List the options that were given, as the command line spells them."""
        values = {
            "--from and --to": self.pair,
            "--words": self.words,
            "--space": self.space,
            "--vectors": self.vectors,
            "--labels": self.labels,
        }
        return [flag for flag, value in values.items() if value]
