"""Repeat the paper's two experiments on the inputs that it used, for `umwe reproduce`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from umwe.analysis import sheets
from umwe.analysis.comparison import tables
from umwe.analysis.evaluation.similarity import similarity_table
from umwe.api.run import Run
from umwe.api.verbs import compare, load_run, train
from umwe.core.choices import Method
from umwe.core.errors import InputError
from umwe.core.settings.config import configure
from umwe.data.bundled import PAPER_LANGUAGES
from umwe.data.files.atomic import check_absent
from umwe.data.files.publishing import clear_abandoned_drafts, publishing
from umwe.runs.status import caption, not_aligned
from umwe.workspace.library import place_of

# The languages of Table 1 and of Table 2.
TRANSLATION = list(PAPER_LANGUAGES)
SIMILARITY = ["en", "de", "es", "it", "fa"]
UNSUPERVISED: list[Method] = ["pivot", "direct", "mat-mpsr"]
INPUTS = [*(f"wiki.{x}" for x in dict.fromkeys(TRANSLATION + SIMILARITY)), "muse", "semeval"]


def make_tables(out: Path, follow: Callable[[Run], object], **options: Any) -> Iterator[Path]:
    """Train every method, and write the paper's Tables 1 and 2 as CSV and LaTeX into `out`.

    Runs that are in `out` already are used or resumed. `follow` waits for a run to end.
    """
    names = [f"table-{number}.{end}" for number in (1, 2) for end in ("csv", "tex")]
    clear_abandoned_drafts(out)
    check_absent(*(out / name for name in names))

    def trained(table: int, languages: Sequence[str], method: Method) -> Run:
        run = _start(out / f"table-{table}-{method}", languages, method, options)
        follow(run)
        return run

    methods: list[Method] = ["supervised", *UNSUPERVISED]
    texts = _translation_table([trained(1, TRANSLATION, method) for method in methods])
    texts += _similarity_table({x: trained(2, SIMILARITY, x) for x in UNSUPERVISED})
    with publishing(out) as draft:
        for name, text in zip(names, texts):
            (draft / name).write_bytes(text.encode())
    yield from (out / name for name in names)


def _start(folder: Path, languages: Sequence[str], method: Method, options: dict[str, Any]) -> Run:
    """Start one of the paper's runs, or resume it if it is in its folder already."""
    if (folder / "run.json").exists():
        run = load_run(folder)
        if run.folder.record().config != configure(method=method, **options):
            raise InputError(f"{folder} was trained with other options. Choose another --out.")
        return run.resume(wait=False)
    sources = {language: place_of("vectors", f"wiki.{language}") for language in languages}
    gold = place_of("dictionaries", "muse") if method == "supervised" else None
    return train(sources, folder, method=method, dictionaries=gold, wait=False, **options)


def _translation_table(runs: Sequence[Run]) -> list[str]:
    """Return Table 1 as CSV and as LaTeX."""
    comparison = compare(runs, place_of("dictionaries", "muse"))
    title = "P@1 on MUSE's test dictionaries, by CSLS."
    return [
        sheets.to_csv(tables.csv_table(comparison), tables.table_notes(comparison, title)),
        tables.latex_table(comparison, comparison.table(), title),
    ]


def _similarity_table(runs: Mapping[str, Run]) -> list[str]:
    """Return Table 2 as CSV and as LaTeX. Like its authors, it drops the pairs with a phrase."""
    views = {name: run.view() for name, run in runs.items()}
    table = similarity_table(views, place_of("similarity", "semeval"), phrases=False).round(3)
    notes = ["Spearman's correlation on SemEval-2017, without the pairs that hold a phrase."]
    for name, view in views.items():
        notes.append(f"{name}: {caption(view.record)}.")
        failed = not_aligned(view.record)
        if failed:
            notes.append(f"Did not align there: {', '.join(failed)}.")
    scores = table[list(views)]
    best = scores.eq(scores.max(axis=1), axis=0)
    return [sheets.to_csv(table, notes), sheets.to_latex(scores.map("{:.3f}".format), notes, best)]
