"""Turn spaCy pipelines' word vectors into the bundled files, or into .vec files.

    python scripts/build_vectors.py FOLDER [FOLDER ...] [--vec OUT]

Every pipeline found under the folders is converted. Needs spaCy; assets/README.md names the
pipelines.
"""

import argparse
from pathlib import Path

import numpy as np
from spacy.vocab import Vocab

from umwe.core.vocabulary import Spelling, Vocabulary
from umwe.data.bundled import LANGUAGES, bundled_vectors
from umwe.data.vectors.stored import write_vocabulary
from umwe.data.vectors.writer import write_vec


def read_pipeline(folder: Path, language: str) -> Vocabulary:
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
    return Vocabulary.build(spelling, list(rows), vectors[list(rows.values())])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--vec", type=Path, help="write OUT/LANG.vec, not the bundled files")
    args = parser.parse_args()
    for path in sorted(p for folder in args.folders for p in folder.rglob("vocab/key2row")):
        language = path.parents[1].name.partition("_")[0]
        if not args.vec and language not in LANGUAGES:
            continue
        vocabulary = read_pipeline(path.parent, language)
        if args.vec:
            write_vec(args.vec / f"{language}.vec", vocabulary.words, vocabulary.vectors)
        else:
            write_vocabulary(bundled_vectors(language), vocabulary, compact=True)
        print(language, len(vocabulary), "words")


if __name__ == "__main__":
    main()
