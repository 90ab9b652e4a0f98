"""Read each language's vectors, from wherever they are, into the workspace's store."""

import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from os import PathLike
from statistics import fmean

from umwe.core import progress
from umwe.core.errors import InputError
from umwe.core.settings.config import FEWEST_WORDS, Config
from umwe.core.vocabulary import Spelling, Vocabulary
from umwe.data.bundled import bundled_vectors
from umwe.data.files.input_file import source_name
from umwe.data.files.tensors import shape_of
from umwe.data.vectors.stored import load_vocabulary
from umwe.runs.folder import RunFolder
from umwe.runs.record import Input
from umwe.workspace.library import locate
from umwe.workspace.reading import Counts, Source, read_into_store
from umwe.workspace.store import copy_into_store, stored_file

# About half of reading holds Python's lock, so more would only take memory.
READERS = 2
# A language is held whole while it is read, so longer ones take turns.
MOST_WORDS_SIDE_BY_SIDE = 500_000


def read_inputs(
    sources: Mapping[str, Source], config: Config, counts: Mapping[str, Counts]
) -> dict[str, Input]:
    """Store every language's vectors, and describe each for the run's record."""
    shares_read = dict.fromkeys(sources, 0.0)

    def read(language: str) -> Input:
        spelling = Spelling(language, config.keep_case)
        with progress.reported_to(lambda share: shares_read.update({language: share})):
            given = _read_input(sources[language], spelling, config.max_vocab, counts.get(language))
        shares_read[language] = 1
        return given

    inputs = {}
    readers = READERS if config.max_vocab <= MOST_WORDS_SIDE_BY_SIDE else 1
    with ThreadPoolExecutor(readers) as pool:
        futures = {language: pool.submit(read, language) for language in sources}
        try:
            for language, future in futures.items():
                while wait([future], timeout=0.25).not_done:  # Progress belongs to this thread.
                    progress.report(fmean(shares_read.values()))
                inputs[language] = future.result()
        finally:
            pool.shutdown(cancel_futures=True)
    return inputs


def _read_input(source: Source, spelling: Spelling, limit: int, counts: Counts) -> Input:
    language, path = spelling.language, None
    if isinstance(source, RunFolder):
        given = source.record().inputs[language]
        copy_into_store(source.vectors_file(given.sha256))
        return given.model_copy(update={"normalisation": []})
    if source is None:
        name, spelling = f"bundled {language}", Spelling(language)
        source = bundled_vectors(language)
        words, dimensions = shape_of(source, "vectors")
        if words <= limit:
            sha256 = copy_into_store(source)
            return Input(
                name=name, sha256=sha256, words=words, dimensions=dimensions, keep_case=False
            )
    elif isinstance(source, str | PathLike):
        source = locate("vectors", source)
        path = os.fsencode(source).decode(errors="replace")  # JSON holds only Unicode.
        name = source_name(source).removesuffix(".safetensors")
    else:
        name = f"{language} from Python"
    report = read_into_store(source, spelling, limit, counts)
    if report["words"] < FEWEST_WORDS:
        raise InputError(
            f"{name} has {report['words']:,} usable words, and training needs {FEWEST_WORDS:,}."
        )
    if report["alphabetical"]:
        raise InputError(
            f"{name} is sorted by alphabet, and training needs the most frequent words first. "
            f"Supply word counts: --counts {language}=FILE, with a word and its count on each line."
        )
    return Input.model_validate(
        report | {"name": name, "keep_case": spelling.keep_case, "path": path}
    )


def stored_vocabulary(language: str, given: Input) -> Vocabulary:
    """Load the vocabulary of an input that `read_inputs` has stored."""
    return load_vocabulary(stored_file(given.sha256), Spelling(language, given.keep_case))
