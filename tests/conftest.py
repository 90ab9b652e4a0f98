import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

import umwe
from umwe.core.vocabulary import Spelling
from umwe.data.bundled import APP, bundled_vectors
from umwe.data.vectors.stored import load_vocabulary
from umwe.data.vectors.writer import write_vec

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("UMWE_HOME", str(path := tmp_path_factory.mktemp("home")))
        yield path
        for thread in threading.enumerate():  # Pages fill caches in the background.
            if isinstance(thread, threading.Timer):
                thread.join()


@pytest.fixture(scope="session")
def data():
    if "UMWE_DATA" not in os.environ:
        pytest.skip("UMWE_DATA is not set")
    return Path(os.environ["UMWE_DATA"])


@pytest.fixture(scope="session")
def bundled():
    def load(language, rows=None):
        return load_vocabulary(bundled_vectors(language), Spelling(language), rows)

    return load


@pytest.fixture(scope="session")
def cli():
    def run(*arguments, expect=0, stdin=None):
        command = [sys.executable, "-m", "umwe", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")
        assert done.returncode == expect, done.stderr
        assert "Traceback" not in done.stderr
        done.json = lambda: json.loads(done.stdout)
        return done

    return run


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "build", "-qq", "--wheel", "-o", folder, APP], check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session")
def shuffled(bundled, tmp_path_factory):
    """Italian with each dimension shuffled across words: the same statistics, and no meaning."""
    italian, path = bundled("it", 1200), tmp_path_factory.mktemp("vectors") / "shuffled.vec"
    write_vec(path, italian.words, np.random.default_rng(0).permuted(italian.vectors, axis=0))
    return path


@pytest.fixture(scope="session")
def texts(bundled, tmp_path_factory):
    """Two texts of one language, whose sentences are each a word's neighbours in the vectors."""
    english, folder = bundled("en", 1300), tmp_path_factory.mktemp("texts")
    rows = [row for row, word in enumerate(english.words) if word.isalpha()][:1100]
    words, vectors = np.array(english.words)[rows], english.preparation(english.vectors[rows])
    neighbours = np.argsort(-vectors @ vectors.T)[:, :20]
    for seed, name in enumerate(("a.txt", "b.txt")):
        random = np.random.default_rng(seed)
        sentences = random.permuted(np.tile(neighbours, (5, 1)), axis=1)[:, :12]
        text = "\n".join(" ".join(sentence).capitalize() + "." for sentence in words[sentences])
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def small_run():
    return umwe.train(["es", "pt"], max_vocab=4000)


@pytest.fixture(scope="session")
def failed_run(shuffled):
    """Its first language cannot be aligned."""
    with pytest.warns(umwe.NotAlignedWarning, match="Did not align: it\\."):
        return umwe.train([f"it={shuffled}", "es", "pt"], max_vocab=4000, settings={"steps": 1000})
