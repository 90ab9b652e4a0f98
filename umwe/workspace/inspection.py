"""What a file holds, what would be read of it, and what would be skipped and why."""

import re
from collections import Counter
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from umwe.core.config import MOST_WORDS, USUAL_WORDS
from umwe.core.errors import InputError
from umwe.core.vocabulary import Spelling
from umwe.data.bundled import LANGUAGES, bundled_vectors
from umwe.data.dictionaries.bilingual import is_wrong_way_round, read_dictionary
from umwe.data.dictionaries.similarity_sets import read_similarities
from umwe.data.dictionaries.tables import NUMBER, read_lines, read_table
from umwe.data.files.opening import opened
from umwe.data.vectors.stored import load_vocabulary
from umwe.workspace.library import Kind, language_of, locate
from umwe.workspace.reading import read_into_store


def inspect(
    file: str | PathLike[str], keep_case: bool = False, max_vocab: int | None = None
) -> dict[str, Any]:
    path = locate("vectors", file)
    kind = kind_of(path)
    if kind == "vectors":
        spelling = Spelling(language_of(path), keep_case)
        report = read_into_store(path, spelling, check_words(max_vocab), required=False)
        return {"kind": "vectors"} | {
            name: value for name, value in report.items() if name != "sha256"
        }
    named = re.match(r"([a-z]{2,3})-([a-z]{2,3})\b", path.name)
    source, target = (Spelling(named[side] if named else "", keep_case) for side in (1, 2))
    if kind == "similarity":
        scored = [[source(a), target(b), score] for a, b, score in read_similarities(path)]
        rows, skipped = read_table(path, 3)
        skipped += Counter({"title or header": len(rows) - len(scored)})
        return _summary("similarity", scored, skipped) | {"scores": scored}
    pairs, skipped = read_dictionary(path, source, target)
    report = _summary("dictionary", pairs, skipped) | {"pairs": list(map(list, pairs))}
    if {source.language, target.language} <= set(LANGUAGES):
        sides = (load_vocabulary(bundled_vectors(x.language), x) for x in (source, target))
        report["wrong_way_round"] = is_wrong_way_round(pairs, *sides)
    return report


def check_words(max_vocab: int | None) -> int:
    if max_vocab is not None and not 1 <= max_vocab <= MOST_WORDS:
        raise InputError(f"Read 1 to {MOST_WORDS:,} words, not {max_vocab:,}.")
    return max_vocab or USUAL_WORDS


def kind_of(path: Path) -> Kind:
    """By how many numbers most lines end in: none, one, or more."""
    if path.suffix == ".safetensors":
        return "vectors"
    if path.suffix.lower() == ".xlsx":
        lines = read_lines(path)[:200]
    else:
        with opened(path) as file:
            head = file.read(2**18)
        if b"\0" in head[:8] or re.match(rb"\x80|(\xef\xbb\xbf)?\s*(\d+[ \t]+\d+\s*\n|$)", head):
            return "vectors"
        lines = re.split("[\r\n]+", head.decode(errors="replace"))[:200]
    rows = [cells for line in lines if (cells := re.findall(r'[^\s;|"]+', _uncomma(line)))]
    numbers = sorted(sum(bool(NUMBER.fullmatch(cell)) for cell in row[1:]) for row in rows)
    usual = numbers[len(numbers) // 2] if numbers else 0
    if usual == 1 and all(len(row) <= 2 for row in rows[1:]):
        raise InputError(
            f"{path.name} looks like word counts. Give it with the vectors that it sorts."
        )
    return "dictionaries" if usual == 0 else "similarity" if usual == 1 else "vectors"


def _uncomma(line: str) -> str:
    """Commas separate the columns, except where they stand in a number."""
    return re.sub(r"(?<!\d),|,(?!\d)|(?<=\.\d),", " ", line)


def _summary(kind: str, rows: Sequence[Sequence[Any]], skipped: Counter[str]) -> dict[str, Any]:
    words = list(dict.fromkeys(row[0] for row in rows))
    return {"kind": kind, "words": len(words), "first_words": words[:10], "skipped": dict(skipped)}


def in_words(report: dict[str, Any]) -> list[str]:
    if report["kind"] == "vectors":
        lines = [
            f"Vectors ({report['format']}): {report['words']:,} words of {report['dimensions']:,} "
            "dimensions."
        ]
        rows, promised = report["rows_read"], report["rows_in_header"]
        header = f"; the header says {promised:,}" if promised not in (None, rows) else ""
        lines.append(
            f"Read {rows:,} rows, "
            f"{'to the end' if report['read_to_end'] else 'as many as were needed'}{header}."
        )
    else:
        entries = report.get("pairs") or report["scores"]
        lines = [
            f"A {report['kind']}{' set' * ('scores' in report)}: {len(entries):,} pairs, for "
            f"{report['words']:,} first words."
        ]
    lines.append(f"It begins: {', '.join(report['first_words'])}")
    lines += [f"Skipped {count:,}: {reason}." for reason, count in report["skipped"].items()] or [
        "Nothing was skipped."
    ]
    if report.get("alphabetical"):
        lines.append("It is sorted by alphabet, so training needs word counts with it.")
    if report.get("wrong_way_round"):
        lines.append("It is the wrong way round for its name, so its columns will be swapped.")
    return lines
