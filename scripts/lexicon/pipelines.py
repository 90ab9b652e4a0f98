"""These functions read the words and vectors of installed spaCy pipelines."""

from pathlib import Path

import numpy as np
from spacy.vocab import Vocab

from umwe.core.vocabulary import Spelling, Vocabulary


def find_pipelines(folder: Path) -> dict[str, Path]:
    """Return the vocabulary folder of each pipeline under `folder`, by language."""
    paths = sorted(folder.rglob("vocab/key2row"))
    return {path.parents[1].name.partition("_")[0]: path.parent for path in paths}


def read_vocabulary(folder: Path, language: str, most_words: int | None = None) -> Vocabulary:
    """Return a pipeline's most frequent words, lower-cased, with their vectors."""
    vocab, spelling = Vocab().from_disk(folder), Spelling(language)
    vectors = np.asarray(vocab.vectors.data)
    # Pruned words share a row with a kept one, whose key comes first.
    keys: dict[int, int] = {}
    for key, row in vocab.vectors.key2row.items():
        keys.setdefault(row, key)
    rows: dict[str, int] = {}
    for row in sorted(keys):
        word = spelling(vocab.strings[keys[row]])
        if word and not set(word) & set(" \t\r\n") and vectors[row].any():
            rows.setdefault(word, row)
    words = list(rows)[:most_words]
    return Vocabulary.build(spelling, words, vectors[[rows[word] for word in words]])


def read_spellings(folder: Path) -> list[str]:
    """Return the half million spellings that a pipeline knows, the most frequent first."""
    vocab = Vocab().from_disk(folder)
    return [vocab.strings[key] for key in vocab.vectors.key2row if key in vocab.strings]
