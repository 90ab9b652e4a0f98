"""The paper's two experiments, on the inputs that it used."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from umwe.analysis import sheets
from umwe.analysis.evaluation.similarity import similarity_table
from umwe.api.run import Run
from umwe.api.verbs import compare, load_run, train
from umwe.core.choices import Method
from umwe.core.config import configure
from umwe.core.errors import InputError
from umwe.data.files.atomic import check_absent, write_atomically
from umwe.runs.status import caption, not_aligned
from umwe.workspace.library import place_of

TRANSLATION = ["en", "de", "fr", "es", "it", "pt"]
SIMILARITY = ["en", "de", "es", "it", "fa"]
UNSUPERVISED: list[Method] = ["pivot", "direct", "mat-mpsr"]
INPUTS = [*(f"wiki.{x}" for x in dict.fromkeys(TRANSLATION + SIMILARITY)), "muse", "semeval"]


def make_tables(out: Path, follow: Callable[[Run], object], **options: Any) -> Iterator[Path]:
    """Runs that are in `out` already are used, or resumed."""
    paths = [out / f"table-{number}.{end}" for number in (1, 2) for end in ("csv", "tex")]
    check_absent(*paths)
    muse = place_of("dictionaries", "muse")

    def run(table: int, languages: Sequence[str], method: Method) -> Run:
        if ((folder := out / f"table-{table}-{method}") / "run.json").exists():
            if load_run(folder).folder.record().config != configure(method=method, **options):
                raise InputError(f"{folder} was trained with other options. Choose another --out.")
            started = load_run(folder).resume(wait=False)
        else:
            sources = {x: place_of("vectors", f"wiki.{x}") for x in languages}
            gold = muse if method == "supervised" else None
            started = train(
                sources, folder, method=method, dictionaries=gold, wait=False, **options
            )
        follow(started)
        return started

    first = compare([run(1, TRANSLATION, method) for method in ("supervised", *UNSUPERVISED)], muse)
    notes = sheets.table_notes(first, "P@1 on MUSE's test dictionaries, by CSLS.")
    texts = [
        sheets.to_csv(sheets.csv_table(first), notes),
        sheets.to_latex(sheets.marked_table(first), notes),
    ]

    views = {str(method): run(2, SIMILARITY, method).view() for method in UNSUPERVISED}
    second = similarity_table(views, place_of("similarity", "semeval")).round(3)
    notes = ["Spearman's correlation on SemEval-2017."]
    for name, view in views.items():
        notes.append(f"{name}: {caption(view.record)}.")
        notes += [
            f"Did not align there: {', '.join(failed)}."
            for failed in [not_aligned(view.record)]
            if failed
        ]
    texts += [sheets.to_csv(second, notes), sheets.to_latex(second, notes)]
    for path, text in zip(paths, texts):
        write_atomically(path, text.encode())
        yield path
