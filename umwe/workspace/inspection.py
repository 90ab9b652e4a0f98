"""Reports what a file holds: what would be read of it, and what would be skipped and why."""

from collections import Counter
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from umwe.core.vocabulary import Spelling
from umwe.data.bundled import LANGUAGES, bundled_vectors
from umwe.data.dictionaries.bilingual import is_wrong_way_round, read_dictionary
from umwe.data.dictionaries.columns import ColumnChoice
from umwe.data.dictionaries.names import GoldName
from umwe.data.dictionaries.similarity_sets import read_similarities
from umwe.data.formats import kind_of
from umwe.data.vectors.stored import load_vocabulary
from umwe.workspace.library import language_of, locate
from umwe.workspace.reading import check_words, read_into_store


def inspect(
    file: str | PathLike[str],
    keep_case: bool = False,
    max_vocab: int | None = None,
    columns: ColumnChoice | None = None,
) -> dict[str, Any]:
    """Read any input, and return a report on it as plain data.

    `columns` reads a table as a word list, from two columns given by heading or by number.
    """
    path = locate("vectors", file)
    kind = "dictionaries" if columns else kind_of(path)
    if kind == "vectors":
        spelling = Spelling(language_of(path), keep_case)
        report = read_into_store(path, spelling, check_words(max_vocab), required=False)
        report.pop("sha256", None)
        return {"kind": "vectors"} | report
    languages = GoldName.parse(path.name).known_pair or ("", "")
    source, target = (Spelling(language, keep_case) for language in languages)
    if kind == "similarity":
        scores, skipped, unused_columns = read_similarities(path, languages)
        rows = [[source(first), target(second), score] for first, second, score in scores]
        return _summary("similarity", rows, skipped, unused_columns) | {"scores": rows}
    return _inspect_dictionary(path, source, target, columns)


def in_words(report: dict[str, Any]) -> list[str]:
    """Put a report from `inspect` into sentences."""
    if report["kind"] == "vectors":
        lines = _vectors_in_words(report)
    elif report["kind"] == "similarity":
        lines = [f"A similarity set: {len(report['scores']):,} pairs with their scores."]
    else:
        lines = [f"A dictionary: {len(report['pairs']):,} pairs, for {report['words']:,} words."]
    lines.append(f"It begins: {', '.join(report['first_words'])}")
    skipped = [f"Skipped {count:,}: {reason}." for reason, count in report["skipped"].items()]
    if report.get("unused_columns"):
        skipped.append(f"Columns that are not read: {', '.join(report['unused_columns'])}.")
    lines += skipped or ["Nothing was skipped."]
    if report.get("alphabetical"):
        lines.append("It is sorted by alphabet, so training needs word counts with it.")
    if report.get("wrong_way_round"):
        lines.append("It is the wrong way round for its name, so its columns will be swapped.")
    return lines + report.get("notices", [])


def _inspect_dictionary(
    path: Path, source: Spelling, target: Spelling, columns: ColumnChoice | None
) -> dict[str, Any]:
    pairs, skipped, unused_columns = read_dictionary(path, source, target, columns)
    report = _summary("dictionary", pairs, skipped, unused_columns)
    report["pairs"] = [list(pair) for pair in pairs]
    if {source.language, target.language} <= set(LANGUAGES):
        sides = (load_vocabulary(bundled_vectors(side.language), side) for side in (source, target))
        report["wrong_way_round"] = is_wrong_way_round(pairs, *sides)
    return report


def _summary(
    kind: str, rows: Sequence[Sequence[Any]], skipped: Counter[str], unused_columns: list[str]
) -> dict[str, Any]:
    words = list(dict.fromkeys(row[0] for row in rows))
    return {
        "kind": kind,
        "words": len(words),
        "first_words": words[:10],
        "skipped": dict(skipped),
        "unused_columns": unused_columns,
    }


def _vectors_in_words(report: dict[str, Any]) -> list[str]:
    size = f"{report['words']:,} words of {report['dimensions']:,} dimensions"
    if "tokens" in report:
        return [f"A text of {report['tokens']:,} words. It gives vectors for {size}."]
    rows, promised = report["rows_read"], report["rows_in_header"]
    extent = "to the end" if report["read_to_end"] else "as many as were needed"
    header = f"; the header says {promised:,}" if promised not in (None, rows) else ""
    return [f"Vectors ({report['format']}): {size}.", f"Read {rows:,} rows, {extent}{header}."]
