"""Fetches the example sentences that a run keeps for each language that it read from raw text.

They are stored with that language's vectors, so they are as private as the run, and go wherever
it goes: to visitors when it is shared, and into its zip.
"""

from functools import lru_cache

from umwe.core.errors import InputError
from umwe.core.vocabulary import Spelling
from umwe.data.vectors.stored import has_examples, load_examples
from umwe.runs.folder import RunFolder

# A vocabulary's file is named by its content, so what is cached for a path never goes stale.
_cached_examples = lru_cache(4)(load_examples)


def example_sentences(run: RunFolder, word: str, language: str) -> list[str]:
    """Return up to three sentences with a word in them. A language from vectors has none."""
    inputs = run.record().inputs
    if language not in inputs:
        raise InputError(f"{run.name} has no language {language!r}. It has {', '.join(inputs)}.")
    examples = _cached_examples(run.vectors_file(inputs[language].sha256))
    return list(examples.get(Spelling(language, inputs[language].keep_case)(word.strip()), ()))


def languages_with_examples(run: RunFolder) -> list[str]:
    """Return the languages of a run that hold sentences of the user's text."""
    inputs = run.record().inputs.items()
    return [name for name, given in inputs if has_examples(run.vectors_file(given.sha256))]


def examples_notice(run: RunFolder) -> str | None:
    """Return what to tell someone who shares a run or exports its zip, if it holds sentences."""
    languages = languages_with_examples(run)
    if not languages:
        return None
    return (
        f"This run holds example sentences from the texts for {', '.join(languages)}: up to three "
        "for each word. They go along with it, and whoever gets the run can read them."
    )
