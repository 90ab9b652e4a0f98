"""This module gathers the copyright notices and licences of the dictionaries' sources."""

import gzip
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from lexicon import apertium
from lexicon.east_asian import CEDICT
from lexicon.folders import Sources
from lexicon.links import WORDNETS, find_freedicts, read_freedict
from umwe.data.files.atomic import write_atomically

INTRODUCTION = """\
These dictionaries were merged from the sources below by scripts/build_dictionaries.py, which
chose among their entries, added inflected forms and cut them to the bundled words. The result is
under the GNU General Public License, version 3 (../licences/GPL-3). German words were analysed
with the Hanover Tagger, by Christian Wartena (LGPL 3 or later).
"""
WIKTIONARY = """\
Translations by Wiktionary's contributors (https://wiktionary.org/), under CC BY-SA 3.0, as linked
to WordNet in the Extended Open Multilingual Wordnet. Copyright (C) 2013 Francis Bond and Ryan
Foster."""
JMDICT = """\
The EDICT file of JMdict is the property of the Electronic Dictionary Research and Development
Group (https://www.edrdg.org/), and is used under the Group's licence, CC BY-SA 4.0."""


def write_credits(sources: Sources, path: Path) -> None:
    """Write one file with every source's own notice."""
    sections = (f"===== {name} =====\n\n{notice.strip()}\n" for name, notice in _notices(sources))
    write_atomically(path, "\n".join([INTRODUCTION, *sections]).encode())


def _notices(sources: Sources) -> Iterator[tuple[str, str]]:
    yield "Ding", _leading_comments((sources.debian / "trans" / "de-en").read_bytes())
    yield "CC-CEDICT", _leading_comments(gzip.decompress(CEDICT.read_bytes()))
    yield "JMdict", JMDICT
    yield "Wiktionary", WIKTIONARY
    yield "Princeton WordNet", (sources.corpora / "wordnet" / "LICENSE").read_text("utf-8")
    for name in WORDNETS.values():
        wordnet = sources.corpora / "omw-1.4" / name
        heading = _leading_comments(wordnet.read_bytes())
        yield wordnet.stem, f"{heading}\n\n{(wordnet.parent / 'citation.bib').read_text('utf-8')}"
    for _, package in apertium.PACKAGES.values():
        notice = (sources.debian / "doc" / package / "copyright").read_text("utf-8")
        yield package, notice.partition("\nFiles: debian")[0]
    for base in find_freedicts(sources).values():
        notice = dict(read_freedict(base).values())["00databaseinfo"]
        yield base.name, notice.partition("Changelog")[0]


def _leading_comments(text: bytes) -> str:
    comments = takewhile(lambda line: line.startswith("#"), text.decode().splitlines())
    return "\n".join(line.lstrip("#! ") for line in comments)
