"""Is the verdict right? Trains runs that succeed and runs that fail, and scores each.

With `--keep FOLDER` the runs stay there, a second call reuses them, and `quality.py` can read them.
"""

import argparse
import shutil
import tempfile
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from common import muse, precision_at_1, train, workspace
from nulls import SHAPES, draw

import umwe
from umwe.core.choices import pair_name
from umwe.core.vocabulary import Spelling
from umwe.data.bundled import PAPER_LANGUAGES, bundled_vectors
from umwe.data.dictionaries.collection import Gold
from umwe.data.vectors.stored import load_vocabulary
from umwe.data.vectors.writer import write_vec

USELESS, USEFUL = 5, 30


class Case(NamedTuple):
    """One run: its name, its languages as `umwe train` takes them, and its options."""

    name: str
    languages: list[str]
    options: dict[str, Any]


def spoiled(language: str, how: str, folder: Path) -> str:
    """Write a bundled language shuffled, off by one row, or with `how` times as much noise."""
    vocabulary = load_vocabulary(bundled_vectors(language), Spelling(language))
    words, vectors, random = vocabulary.words, vocabulary.vectors, np.random.default_rng(0)
    if how == "shuffled":
        vectors = random.permuted(vectors, axis=0)
    elif how == "shifted":
        words, vectors = words[1:], vectors[:-1]
    else:
        noise = random.normal(size=vectors.shape) * vectors.std(1, keepdims=True)
        vectors = (vectors + float(how) * noise).astype(np.float32)
    write_vec(path := folder / f"{language}-{how}.vec", words, vectors)
    return f"{language}={path}"


def real(_: Path) -> Iterator[Case]:
    """Yield near and distant languages, with large and small vocabularies."""
    yield Case("six", list(PAPER_LANGUAGES), {})
    for language in ("nb", "lt", "mk", "ja", "zh"):
        yield Case(f"en {language}", ["en", language], {})
    for languages, words in [
        ("es pt", 1000),
        ("en de", 1000),
        ("de fr", 2500),
        ("en lt", 4000),
        ("en mk", 5000),
        ("en ja", 8000),
        ("en zh", 8000),
    ]:
        yield Case(f"{languages} {words} words", languages.split(), {"max_vocab": words, "seed": 1})
    yield Case("en zh identical", ["en", "zh"], {"start": "identical", "rescue": False})


def damaged(folder: Path) -> Iterator[Case]:
    """Yield spoiled vectors, training that is cut off, and refinement on too few words."""
    for language, how in [("pt", "1"), ("fr", "1.5"), ("es", "shuffled"), ("de", "shifted")]:
        yield Case(f"en {language} {how}", ["en", spoiled(language, how, folder)], {})
    for language, steps in [("de", 1), ("es", 300), ("it", 500), ("lt", 800), ("zh", 3000)]:
        options = {"rescue": False, "settings": {"steps": steps}}
        yield Case(f"en {language} cut off at {steps}", ["en", language], options)
    for languages, words in [("es pt", 100), ("es pt", 200), ("en de", 400), ("en it", 800)]:
        options = {"settings": {"lexicon_words": words}}
        yield Case(f"{languages} lexicon of {words}", languages.split(), options)


def nulls(folder: Path) -> Iterator[Case]:
    """Yield two unrelated files of noise in each shape."""
    for name, shape in SHAPES.items():
        for seed in (1, 2):
            write_vec(folder / f"{seed}.vec", *draw(shape, seed))
        yield Case(f"noise, {name}", [f"x{seed}={folder / f'{seed}.vec'}" for seed in (1, 2)], {})


def main() -> None:
    """Print each case's accuracy beside its verdict, and count the verdicts that are wrong."""
    groups = {group.__name__: group for group in (real, damaged, nulls)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--groups", nargs="+", choices=list(groups), default=list(groups))
    parser.add_argument("--keep", type=Path)
    args = parser.parse_args()
    outcomes = []
    with workspace() as home:
        for case in (case for name in args.groups for case in groups[name](home)):
            path = (args.keep or home) / case.name
            if not path.exists():
                train(case.languages, out=path, **case.options)
            run = umwe.load_run(path)
            # Noise has no translations, so none can be right.
            scores = {"x1-x2": 0.0} if case.name.startswith("noise") else accuracy(run)
            for pair, p1 in scores.items():
                verdict = min(run.folder.record().behind(*pair.split("-")), key=lambda v: v.margin)
                outcomes.append((p1, run.folder.record().aligned(*pair.split("-"))))
                evidence = f"margin {verdict.margin:.3f}, {verdict.describe()}"
                print(f"{case.name:26} {pair} P@1 {p1:4.1f}, {evidence}", flush=True)
    useless = [aligned for p1, aligned in outcomes if p1 < USELESS]
    useful = [aligned for p1, aligned in outcomes if p1 > USEFUL]
    print(f"{len(outcomes)} outcomes.")
    print(f"Under {USELESS}%: {len(useless)}, of which called aligned: {sum(useless)}.")
    print(f"Over {USEFUL}%: {len(useful)}, of which called failed: {len(useful) - sum(useful)}.")


def accuracy(run: umwe.Run, tuning: bool = False) -> dict[str, float]:
    """Return P@1 on MUSE's test words, or on its frequent ones for tuning or a small vocabulary."""
    if not tuning and min(given.words for given in run.folder.record().inputs.values()) >= 8000:
        return precision_at_1(run)
    with tempfile.TemporaryDirectory() as folder:
        for pair in permutations(run.languages, 2):
            for path in muse().glob(f"{pair_name(*pair)}.0-5000.txt"):
                shutil.copy(path, Path(folder) / f"{pair_name(*pair)}.txt")
        return precision_at_1(run, gold=Gold(Path(folder)))


if __name__ == "__main__":
    main()
