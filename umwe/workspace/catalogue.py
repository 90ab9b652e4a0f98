"""What can be downloaded, from where, and under which licence."""

import os
import re
from itertools import permutations
from typing import Literal, NamedTuple

from umwe.core.choices import pair_name
from umwe.core.errors import InputError
from umwe.data.bundled import PAPER_LANGUAGES
from umwe.data.dictionaries.collection import LEARN, TEST

USUAL_HOST = "https://dl.fbaipublicfiles.com"
NAMES = "wiki.LANG, cc.LANG, aligned.LANG, muse, muse.SRC-TGT or semeval"
VECTORS = {
    "wiki": ("fasttext/vectors-wiki/wiki.{}.vec", "fastText, Wikipedia (Bojanowski et al. 2017)"),
    "cc": ("fasttext/vectors-crawl/cc.{}.300.vec.gz", "fastText, Common Crawl (Grave et al. 2018)"),
    "aligned": (
        "fasttext/vectors-aligned/wiki.{}.align.vec",
        "fastText, aligned (Joulin et al. 2018)",
    ),
}


class Offer(NamedTuple):
    kind: Literal["vectors", "dictionaries", "similarity"]
    name: str
    """What it is called once it is here."""
    paths: list[str]
    licence: str


def download_host(chosen: str | None = None) -> str:
    host = (chosen or os.environ.get("UMWE_DOWNLOAD_HOST") or USUAL_HOST).rstrip("/")
    if not re.match("https?://.", host):
        raise InputError(f"The download host must begin with https:// or http://, unlike {host!r}.")
    return host


def offer(name: str) -> Offer:
    if found := re.fullmatch(r"(wiki|cc|aligned)\.([a-z][a-z_]{1,19})", name):
        path, credit = VECTORS[found[1]]
        return Offer("vectors", name, [path.format(found[2])], f"{credit}. CC BY-SA 3.0.")
    if found := re.fullmatch(r"muse(?:\.([a-z]{2,3})-([a-z]{2,3}))?", name):
        pairs = permutations(found.groups() if found[1] else PAPER_LANGUAGES, 2)
        paths = [
            f"arrival/dictionaries/{pair_name(*p)}{part}.txt"
            for p in pairs
            for part in (LEARN, TEST)
        ]
        licence = "MUSE (Conneau et al. 2018). CC BY-NC 4.0: not for commercial use."
        return Offer("dictionaries", "muse", paths, licence)
    if name == "semeval":
        licence = (
            "SemEval-2017 task 2 (Camacho-Collados et al. 2017), as MUSE distributes it. Its "
            "authors' terms apply."
        )
        return Offer("similarity", "semeval", ["arrival/wordsim.tar.gz"], licence)
    raise InputError(f"There is nothing to download called {name!r}. Use {NAMES}.")
