"""Makes vectors for timing where there are too few real ones: more languages, and more words.

UMWE_LARGE names a folder with en.vec and de.vec, of 200,000 words. What is made is kept there.
"""

import os
from pathlib import Path

import numpy as np

from umwe.core.linalg import Matrix, polar
from umwe.core.vocabulary import Spelling
from umwe.data.bundled import PAPER_LANGUAGES, bundled_vectors
from umwe.data.vectors.reader import read_vectors
from umwe.data.vectors.writer import write_bin

LARGE_WORDS, HUGE_WORDS = 200_000, 2_000_000


def large_pair() -> dict[str, Path]:
    """Return the real English and German vectors."""
    return {x: Path(os.environ["UMWE_LARGE"]) / f"{x}.vec" for x in ("en", "de")}


def six_large_languages() -> dict[str, Path]:
    """Return the large pair, with two rotated copies of each."""
    files = large_pair()
    for number in range(len(PAPER_LANGUAGES) - len(files)):
        language = ("en", "de")[number % 2]
        path = files[f"copy{number}"] = files[language].with_name(f"copy{number}.bin")
        if not path.exists():
            rotated_copy(files[language], language, path, number, LARGE_WORDS)
    return files


def huge_pair() -> dict[str, Path]:
    """Return the large pair, each lengthened by nine noisy copies of its words. They take 5 GB."""
    files = {x: path.with_name(f"{x}-huge.bin") for x, path in large_pair().items()}
    for seed, (language, real) in enumerate(large_pair().items()):
        if not files[language].exists():
            _lengthened_copy(real, language, files[language], seed)
    return files


def rotated_copy(source: Path | None, language: str, path: Path, number: int, words: int) -> None:
    """Write a stand-in for a further language: real vectors, with noise and rotated."""
    reading = read_vectors(source or bundled_vectors(language), Spelling(language), words)
    random = np.random.default_rng(number)
    rotation = polar(random.standard_normal((reading.vectors.shape[1],) * 2, np.float32))
    write_bin(path, reading.words, _noisy(reading.vectors, 0.2, random) @ rotation / 10)


def _lengthened_copy(source: Path, language: str, path: Path, seed: int) -> None:
    reading = read_vectors(source, Spelling(language), LARGE_WORDS)
    random, copies = np.random.default_rng(seed), range(HUGE_WORDS // LARGE_WORDS)
    words = [f"{word}~{copy}" if copy else word for copy in copies for word in reading.words]
    write_bin(path, words, (_noisy(reading.vectors, 0.5 * (copy > 0), random) for copy in copies))


def _noisy(vectors: Matrix, share: float, random: np.random.Generator) -> Matrix:
    noise = random.standard_normal(vectors.shape, np.float32)
    return vectors + noise * (share * vectors.std(1, keepdims=True))
