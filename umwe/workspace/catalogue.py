"""Says what `umwe download` can fetch: each name's files on the host, and their licence."""

import os
import re
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from umwe.core.choices import pair_name
from umwe.core.errors import InputError
from umwe.data.dictionaries.names import LEARN, TEST
from umwe.data.formats import Kind
from umwe.data.languages import find_language, require_language

USUAL_HOST = "https://dl.fbaipublicfiles.com"
NAMES = "a language's name, wiki.LANG, cc.LANG, aligned.LANG, muse, muse.SRC-TGT or semeval"
# A language that is asked for by name comes at about the size of the bundled ones.
WORDS_OF_A_NAMED_LANGUAGE = 20_000

# Each family of fastText vectors: its path on the host, and whom to credit.
VECTORS = {
    "wiki": ("fasttext/vectors-wiki/wiki.{}.vec", "fastText, Wikipedia (Bojanowski et al. 2017)"),
    "cc": ("fasttext/vectors-crawl/cc.{}.300.vec.gz", "fastText, Common Crawl (Grave et al. 2018)"),
    "aligned": (
        "fasttext/vectors-aligned/wiki.{}.align.vec",
        "fastText, aligned (Joulin et al. 2018)",
    ),
}
# MUSE has every pair of these languages. It pairs the others only with English.
MUSE_EUROPEAN = ("en", "de", "fr", "es", "it", "pt")
MUSE_LICENCE = "MUSE (Conneau et al. 2018). CC BY-NC 4.0: not for commercial use."
SEMEVAL_LICENCE = (
    "SemEval-2017 task 2 (Camacho-Collados et al. 2017), as MUSE distributes it. Its "
    "authors' terms apply."
)


class Offer(NamedTuple):
    """Something that can be downloaded."""

    kind: Kind
    name: str
    """What it is called in the workspace."""
    paths: list[str]
    licence: str
    if_absent: str
    """What to tell the user when the host does not have it."""
    is_listed: bool
    """Whether its publisher lists it. If so, the host's 403 means "slow down", not "unknown"."""
    usual_words: int | None = None
    """How many words to read when the user does not say, if not the usual number."""
    dictionary: "Offer | None" = None
    """Dictionaries that are fetched along with it."""

    @property
    def language(self) -> str:
        """Return the code of the vectors' language."""
        return self.name.partition(".")[2]


def download_host(chosen: str | None = None) -> str:
    """Return the URL to download from: the chosen one, else the environment's, else fastText's."""
    host = (chosen or os.environ.get("UMWE_DOWNLOAD_HOST") or USUAL_HOST).rstrip("/")
    if not re.match("https?://.", host):
        raise InputError(f"The download host must begin with https:// or http://, unlike {host!r}.")
    return host


def offer(name: str) -> Offer:
    """Return what a name stands for, or raise an error that says which names there are."""
    if found := re.fullmatch(r"(wiki|cc|aligned)\.([a-z][a-z_]{1,19})", name):
        return _vectors(found[1], found[2])
    if found := re.fullmatch(r"muse\.([a-z]{2,3})-([a-z]{2,3})", name):
        return _dictionaries(found.groups())
    if name == "muse":
        return _dictionaries(MUSE_EUROPEAN)
    if name == "semeval":
        absent = "SemEval-2017 is not published on this host."
        paths = ["arrival/wordsim.tar.gz"]
        return Offer("similarity", name, paths, SEMEVAL_LICENCE, absent, is_listed=True)
    try:
        language = require_language(name)
    except InputError as error:
        raise InputError(f"{error} You can download {NAMES}.") from None
    return _vectors("cc", language.code)._replace(
        usual_words=WORDS_OF_A_NAMED_LANGUAGE,
        dictionary=_dictionaries(("en", language.code)) if language.has_muse_dictionary else None,
    )


def _vectors(family: str, code: str) -> Offer:
    path, credit = VECTORS[family]
    name, language = f"{family}.{code}", find_language(code)
    absent = f"{name} is not published."
    if language is None:
        absent += " Check the language's code, or give its name, as in `umwe download Hindi`."
    elif language.code != code:
        absent += f" The code of {language.name} is {language.code}."
    is_listed = language is not None and language.code == code
    if family == "aligned":  # These exist for English and for MUSE's languages but Japanese.
        is_listed = code == "en" or (_has_muse_dictionary(code) and code != "ja")
    licence = f"{credit}. CC BY-SA 3.0."
    return Offer("vectors", name, [path.format(code)], licence, absent, is_listed)


def _dictionaries(languages: Sequence[str]) -> Offer:
    paths = [
        f"arrival/dictionaries/{pair_name(*pair)}{part}.txt"
        for pair in permutations(languages, 2)
        for part in (LEARN, TEST)
    ]
    with_english = "en" in languages and any(map(_has_muse_dictionary, languages))
    is_listed = with_english or set(languages) <= set(MUSE_EUROPEAN)
    absent = f"MUSE's dictionaries for {', '.join(languages)} are not published"
    if is_listed:
        absent += " on this host."
    else:
        absent += (
            f". It has 44 languages with English, and all pairs of {', '.join(MUSE_EUROPEAN)}."
        )
    return Offer("dictionaries", "muse", paths, MUSE_LICENCE, absent, is_listed)


def _has_muse_dictionary(code: str) -> bool:
    language = find_language(code)
    return language is not None and language.code == code and language.has_muse_dictionary
