"""Turn spaCy pipelines' word vectors into the bundled files, or into .vec files.

    python scripts/build_vectors.py FOLDER [FOLDER ...] [--vec OUT]

Every pipeline found under the folders is converted. A bundled file that exists is left as it is,
because runs name their vectors by content hash. Needs spaCy; assets/README.md names the pipelines.
"""

import argparse
from pathlib import Path

from lexicon.pipelines import find_pipelines, read_vocabulary

from umwe.data.bundled import LANGUAGES, PAPER_LANGUAGES, bundled_vectors
from umwe.data.vectors.stored import write_vocabulary
from umwe.data.vectors.writer import write_vec

# Languages beyond the paper's get 2.4 MiB each, which holds this many words at six bits a number.
WORDS_AT_SIX_BITS = 10_500


def bundle(pipeline: Path, language: str) -> None:
    """Write one language's bundled vectors."""
    six_bits = language not in PAPER_LANGUAGES
    vocabulary = read_vocabulary(pipeline, language, WORDS_AT_SIX_BITS if six_bits else None)
    write_vocabulary(bundled_vectors(language), vocabulary, compact=True, six_bits=six_bits)
    print(language, len(vocabulary), "words")


def main() -> None:
    """Convert the pipelines that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--vec", type=Path, help="write OUT/LANG.vec, not the bundled files")
    args = parser.parse_args()
    for folder in args.folders:
        for language, pipeline in find_pipelines(folder).items():
            if args.vec:
                vocabulary = read_vocabulary(pipeline, language)
                write_vec(args.vec / f"{language}.vec", vocabulary.words, vocabulary.vectors)
                print(language, len(vocabulary), "words")
            elif language in LANGUAGES and not bundled_vectors(language).exists():
                bundle(pipeline, language)


if __name__ == "__main__":
    main()
