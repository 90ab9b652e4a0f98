"""Measures how well runs from raw text and from models align, and what a large text costs.

`text` needs Debian's diatheke, sword-text-kjv and sword-text-sparv, and MUSE's dictionaries in
$UMWE_DATA. `models` downloads DistilBERT and DistilGPT2. `scale` makes its own text.
"""

import argparse
import re
import resource
import subprocess
import time
import warnings
from pathlib import Path

import numpy as np
from common import UMWE, precision_at_1, workspace

import umwe
from umwe.workspace.library import open_gold

BIBLES = {"en": "engKJV2006eb", "es": "spaRV1909eb"}
VERSE = re.compile(r"^ *(?:I{1,3} )?[A-Z][A-Za-z ]+ \d+:\d+: (.+)$", re.MULTILINE)


def write_bibles(folder: Path) -> dict[str, Path]:
    """Write each Bible with a verse on each line, unless the folder has it already."""
    paths = {language: folder / f"{language}.txt" for language in BIBLES}
    for language, module in BIBLES.items():
        if not paths[language].exists():
            command = ["diatheke", "-b", module, "-f", "plain", "-k", "Gen 1:1-Rev 22:21"]
            printed = subprocess.run(command, capture_output=True, check=True).stdout.decode()
            # Only verses: diatheke repeats the psalms' headings. Strong's numbers go too.
            verses = re.sub(r"<[^>]*>", "", "\n".join(VERSE.findall(printed)))
            paths[language].write_text(verses, encoding="utf-8")
    return paths


def align_bibles(folder: Path, seeds: int) -> None:
    """Train on the two Bibles with each seed, from the text every time, and score the runs."""
    paths = write_bibles(folder)
    for seed in range(seeds):
        with workspace():
            started = time.perf_counter()
            run = umwe.train(paths, seed=seed)
            seconds = time.perf_counter() - started
            scores = {pair: round(p1, 1) for pair, p1 in precision_at_1(run).items()}
            verdict = run.folder.record().languages["es"].describe()
            print(f"seed {seed}: {verdict}; P@1 {scores}; {seconds:.0f} s", flush=True)


def align_models(words: int | None) -> None:
    """Align DistilBERT with DistilGPT2, and score the run on the words that both have."""
    models = {"bert": "hf:distilbert/distilbert-base-uncased", "gpt": "hf:distilbert/distilgpt2"}
    run = umwe.train(models, max_vocab=words)
    print(run.folder.record().languages["gpt"].describe())
    print("P@1", precision_at_1(run, gold=open_gold("identical")))


def read_large_text(folder: Path, millions: int) -> None:
    """Time `umwe add` on made-up text whose words follow Zipf's law, over two million types."""
    random, path = np.random.default_rng(0), folder / "large.txt"
    letters = np.array(list("abcdefghijklmnopqrstuvwxyzé"))
    types = 2_000_000
    words = np.array(
        [
            "".join(row[: 2 + rank.bit_length() // 3 + rank % 2])
            for rank, row in enumerate(random.choice(letters, (types, 10)).tolist())
        ],
        object,
    )
    cumulative = np.cumsum(1 / np.arange(3, types + 3) ** 1.07)
    with path.open("w", encoding="utf-8") as file:
        for _ in range(millions):
            ranks = cumulative.searchsorted(random.random((50_000, 20)) * cumulative[-1])
            file.writelines(" ".join(sentence).capitalize() + ".\n" for sentence in words[ranks])
    started, used = time.perf_counter(), cpu_seconds()
    subprocess.run([*UMWE, "add", "large", path], check=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**20  # Linux counts in KiB.
    print(
        f"{millions} million tokens, {path.stat().st_size >> 20} MiB: "
        f"{time.perf_counter() - started:.0f} s, {cpu_seconds() - used:.0f} CPU s, {peak:.2f} GiB"
    )


def cpu_seconds() -> float:
    """Return the processor time of this process and of its finished children."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["text", "models", "scale"])
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--millions", type=int, default=10, help="tokens; the target is for 100")
    parser.add_argument("--max-vocab", type=int, help="words of each model; 30000 reads all")
    parser.add_argument("--bibles", type=Path, help="a folder that keeps en.txt and es.txt")
    options = parser.parse_args()
    with workspace() as scratch:
        warnings.filterwarnings("ignore", ".*: skipped ")
        if options.what == "text":
            align_bibles(options.bibles or scratch, options.seeds)
        elif options.what == "models":
            align_models(options.max_vocab)
        else:
            read_large_text(scratch, options.millions)
