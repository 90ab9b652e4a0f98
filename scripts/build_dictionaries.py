"""Make the bundled dictionaries, and their credits, from Debian's dict-freedict-* packages.

    python scripts/build_dictionaries.py [/usr/share/dictd]

A pair is kept when both its words are in the bundled vocabularies. A direction that FreeDict
lacks, or has too few words for, is the opposite one turned round.
"""

import gzip
import itertools
import re
import string
import sys
from collections.abc import Iterator
from pathlib import Path

from umwe.core.vocabulary import Spelling, Vocabulary
from umwe.data.bundled import DICTIONARIES, PAPER_LANGUAGES, bundled_vectors
from umwe.data.files.atomic import write_atomically
from umwe.data.vectors.stored import load_vocabulary

CODES = {"en": "eng", "de": "deu", "fr": "fra", "es": "spa", "it": "ita", "pt": "por"}
DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
ENOUGH_WORDS = 1000
REMARKS = re.compile(r"<[^>]*>|\[[^\]]*\]|\([^)]*\)|\{[^}]*\}|/+[^/]*/+|\b\d+\.")


def read_entries(base: Path) -> Iterator[tuple[str, str]]:
    """Index keys with their entries. The index gives offsets in base 64."""
    body = gzip.decompress(base.with_suffix(".dict.dz").read_bytes())
    for line in base.with_suffix(".index").read_text(encoding="utf-8").splitlines():
        key, *numbers = line.split("\t")
        start, length = (
            sum(DIGITS.index(digit) * 64**place for place, digit in enumerate(reversed(number)))
            for number in numbers[:2]
        )
        yield key, body[start : start + length].decode()


def rows_of(line: str, vocabulary: Vocabulary) -> list[int]:
    found = (vocabulary.find(word.strip()) for word in re.split("[,;]", REMARKS.sub("", line)))
    return [row for row in found if row is not None]


def read_pairs(base: Path, source: Vocabulary, target: Vocabulary) -> set[tuple[int, int]]:
    pairs: set[tuple[int, int]] = set()
    for key, entry in read_entries(base):
        head, *lines = entry.split("\n")
        if not key.startswith("00database") and (sources := rows_of(head, source)):
            # Other lines are definitions and examples, in the source language.
            senses = lines[:1] + [line for line in lines[1:] if re.match(r"\d+\. ", line)]
            pairs.update(itertools.product(sources, rows_of(",".join(senses), target)))
    return pairs


def main(folder: Path) -> None:
    words = {
        code: load_vocabulary(bundled_vectors(code), Spelling(code)) for code in PAPER_LANGUAGES
    }
    bases = {
        (source, target): folder / f"freedict-{CODES[source]}-{CODES[target]}"
        for source, target in itertools.permutations(PAPER_LANGUAGES, 2)
    }
    found = {
        (source, target): read_pairs(base, words[source], words[target])
        for (source, target), base in bases.items()
        if base.with_suffix(".index").exists()
    }
    credits = []
    for source, target in bases:
        pairs, base = found.get((source, target), set()), bases[source, target]
        if turned := len({row for row, _ in pairs}) < ENOUGH_WORDS:
            pairs, base = {(b, a) for a, b in found[target, source]}, bases[target, source]
        lines = (f"{words[source].words[a]} {words[target].words[b]}\n" for a, b in sorted(pairs))
        packed = gzip.compress("".join(lines).encode(), mtime=0)
        write_atomically(DICTIONARIES / f"{source}-{target}.txt.gz", packed)
        notice = next(entry for key, entry in read_entries(base) if key == "00databaseinfo")
        origin = f"{source}-{target}, from {base.name}{', turned round' if turned else ''}"
        credits.append(f"===== {origin} =====\n\n{notice.partition('Changelog')[0].strip()}\n\n")
        print(origin, len({row for row, _ in pairs}), "source words")
    write_atomically(DICTIONARIES / "CREDITS", "".join(credits).encode())


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/dictd"))
