"""Is the verdict right? Pairs that succeed and pairs that fail, each with its true P@1."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from common import precision_at_1, source, train, workspace

from umwe.core.vocabulary import Spelling
from umwe.data.bundled import bundled_vectors
from umwe.data.dictionaries.collection import Gold
from umwe.data.vectors.stored import load_vocabulary
from umwe.data.vectors.writer import write_vec

Case = tuple[str, list[str], dict[str, Any]]


def spoiled(language: str, how: str, folder: Path) -> str:
    vocabulary = load_vocabulary(bundled_vectors(language), Spelling(language))
    vectors, random = vocabulary.vectors, np.random.default_rng(0)
    if how == "shuffled":
        vectors = random.permuted(vectors, axis=0)
    else:  # Noise, so many times as long as each vector.
        noise = random.normal(size=vectors.shape) * vectors.std(1, keepdims=True)
        vectors = (vectors + float(how) * noise).astype(np.float32)
    write_vec(path := folder / f"{language}-{how}.vec", vocabulary.words, vectors)
    return f"{language}={path}"


def cases(folder: Path) -> Iterator[Case]:
    for language, how in [
        ("it", "0.5"),
        ("pt", "1"),
        ("fr", "1.5"),
        ("de", "3"),
        ("es", "shuffled"),
    ]:
        yield f"spoiled: {how}", ["en", spoiled(language, how, folder)], {}
    for language, steps in [
        ("de", 1),
        ("fr", 100),
        ("es", 300),
        ("it", 500),
        ("pt", 800),
        ("lt", 800),
    ]:
        yield (
            f"cut off at {steps}",
            ["en", language],
            {"rescue": False, "settings": {"steps": steps}},
        )
    for languages, words in [
        ("es pt", 1000),
        ("en de", 1000),
        ("fr it", 1500),
        ("de fr", 2500),
        ("en es", 4000),
    ]:
        yield f"{words} words", languages.split(), {"max_vocab": words, "seed": 1}
    yield "5000 words", ["en", "mk"], {"max_vocab": 5000}
    for language in ("nb", "lt", "mk", "ja", "zh"):
        yield "default", ["en", source(language)], {"seed": 7}
    for language in ("mk", "ja", "zh"):
        yield "no rescue", ["en", language], {"rescue": False}
        yield "identical", ["en", language], {"start": "identical", "rescue": False}
    yield "default", ["de", "it", "pt"], {}


def main() -> None:
    outcomes = []
    with workspace() as home:
        for name, languages, options in cases(home):
            run = train(languages, **options)
            margin = min(verdict["margin"] for verdict in run.status()["languages"].values())
            # MUSE's test words are too rare for a tiny vocabulary to hold any number of them.
            gold = Gold() if options.get("max_vocab", 5000) < 4000 else None
            for pair, p1 in precision_at_1(run, gold=gold).items():
                aligned = run.view().aligned(*pair.split("-"))
                outcomes.append((p1, aligned))
                print(f"{name:18} {pair} P@1 {p1:5.1f} margin {margin:.3f} {aligned}", flush=True)
    bad = [aligned for p1, aligned in outcomes if p1 < 5]
    good = [aligned for p1, aligned in outcomes if p1 > 30]
    print(f"{len(outcomes)} outcomes. Under 5%: {len(bad)}, of which called aligned: {sum(bad)}.")
    print(f"Over 30%: {len(good)}, of which called failed: {len(good) - sum(good)}.")


if __name__ == "__main__":
    main()
