"""The paper's scale: six languages of 200,000 words, beside gensim and plain faiss.

UMWE_LARGE is a folder with en.vec and de.vec. Any of the other four that it lacks is a rotated,
noisy copy of one of those.
"""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from clicks import time_app
from common import UMWE, measure, muse, outcome, rotated_copy, timed, workspace

import umwe
from umwe.analysis.evaluation import load_test_set, ranks_of
from umwe.analysis.search import faiss_search
from umwe.core.retrieval import among
from umwe.data.bundled import LANGUAGES
from umwe.data.gold import Gold

WORDS = 200_000
GENSIM = """
import sys, time
from gensim.models import KeyedVectors
started = time.perf_counter()
vectors = KeyedVectors.load_word2vec_format(sys.argv[1], limit=200_000)
loaded = time.perf_counter()
vectors.save_word2vec_format(sys.argv[2])
print(f"gensim loads in {loaded - started:.1f} s and saves in {time.perf_counter() - loaded:.1f} s")
"""


def files() -> dict[str, Path]:
    folder = Path(os.environ["UMWE_LARGE"])
    found = {x: folder / f"{x}.vec" for x in LANGUAGES if (folder / f"{x}.vec").exists()}
    for number in range(len(LANGUAGES) - len(found)):
        if not (path := folder / f"copy{number}.vec").exists():
            rotated_copy(found[language := ("en", "de")[number % 2]], language, path, number, WORDS)
        found[path.stem] = path
    return found


def time_files(path: Path, home: Path) -> None:
    for state in ("first", "again"):
        print(f"inspect, {state}:", measure([*UMWE, "inspect", path]), flush=True)
    subprocess.run([sys.executable, "-c", GENSIM, path, home / "gensim.vec"], check=True)


def time_queries(run: umwe.Run, home: Path) -> None:
    for word in ("house", "water", "king", "music", "elephant"):
        with timed(f"translate {word}"):
            run.translate(word, "en", "de")
    print(
        "umwe translate:",
        measure([*UMWE, "translate", run.path, "dog", "--from", "en", "--to", "de"]),
    )
    with timed("export two languages as text"):
        run.export(home / "exported", "vec", "en", "de")


def time_evaluation(run: umwe.Run) -> None:
    view = run.view()
    test = load_test_set(view, Gold(muse()), "de", "en")
    assert test
    with timed("evaluate de-en"):
        print(f"P@1 {100 * np.mean(ranks_of(view, test, 'csls', 10) == 1):.2f}")
    x, y = (retriever := view.retriever("de", "en")).source, retriever.target
    # Only the targets' hubness decides a ranking, so this is the cheaper half of the usual way.
    with timed("the same after one full faiss search"):
        hubness = faiss_search(y, x, 10)[0].mean(1)
        best = (2 * x[test.sources] @ y.T - hubness).argmax(1)
        print(f"P@1 {100 * among(test.sources, best[:, None], test.gold).mean():.2f}")


def main() -> None:
    sources = files()
    with workspace() as home:
        time_files(sources["de"], home)
    with workspace() as home:
        print(
            "train:",
            measure([*UMWE, "train", *(f"{x}={p}" for x, p in sources.items())]),
            flush=True,
        )
        run = umwe.load_run("mat-mpsr-1")
        print(outcome(run))
        time_queries(run, home)
        time_app(run)
        time_evaluation(run)


if __name__ == "__main__":
    main()
