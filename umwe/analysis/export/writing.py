"""Carry out an export: all of its files or none, with a note of the run's verdicts beside them."""

import json
import warnings
from collections.abc import Collection
from pathlib import Path

from umwe.analysis.export.formats import FORMATS, check_options
from umwe.analysis.export.request import Request
from umwe.analysis.view import View
from umwe.core.choices import Pair, Stage, pair_name
from umwe.core.errors import InputError
from umwe.data.export_notes import note_name
from umwe.data.files.atomic import check_absent
from umwe.data.files.publishing import creating, publishing
from umwe.data.vectors.writer import single_tokens
from umwe.runs.archive import write_zip
from umwe.runs.examples import examples_notice
from umwe.runs.folder import RunFolder
from umwe.runs.review.labels import SavedLabels
from umwe.runs.status import describe, status


def export(run: RunFolder, stage: Stage | None, request: Request, out: Path) -> list[Path]:
    """Write the requested files into the folder `out`, and return them. No file is replaced."""
    check_options(request)
    plan_files = FORMATS[request.format].files
    if plan_files is None:
        return [_export_zip(run, stage, request.labels, out / f"{run.name}.zip")]
    view = View(run, stage)
    _check_languages(view, request)
    files = plan_files(view, request)
    note = status(run) | describe(view.record, view.stage)
    note |= {"files": files.names, "space": request.space}
    if files.languages:
        note["learned"] = _learned_pairs(view, request, files.languages.values())
    note_file = note_name(request.format, request.pair)
    with publishing(out, last=note_file) as draft:
        check_absent(*(out / name for name in (*files.names, note_file)))  # Before the long work.
        files.write(draft)
        (draft / note_file).write_bytes(json.dumps(note, indent=1, ensure_ascii=False).encode())
    return [out / name for name in files.names]


def _export_zip(run: RunFolder, stage: Stage | None, labels: bool, path: Path) -> Path:
    with creating(path) as draft, draft.open("wb") as file:
        write_zip(run, file, labels)
    if notice := examples_notice(run):
        warnings.warn(notice, stacklevel=2)
    if stage:
        warnings.warn(f"The zip holds every finish of the run, not only {stage}.", stacklevel=2)
    if not labels and SavedLabels(run).read():
        warnings.warn("The run's labels are not in the zip. --labels adds them.", stacklevel=2)
    return path


def _check_languages(view: View, request: Request) -> None:
    view.check(*request.pair or ())
    for language in filter(None, [request.space, *request.vectors]):
        view.check(language)
        if request.pair and language not in request.pair:
            raise InputError(f"There are --vectors for {language}, which is not in the pair.")


def _learned_pairs(
    view: View, request: Request, languages: Collection[str]
) -> dict[str, list[Pair]]:
    """List the dictionary pairs that the run learned from, so an import is not tested on them."""
    pairs = [pair for pair in view.record.learned if set(pair) <= set(languages)]
    if not view.record.config.joint:  # Only the exported direction's map is in the files.
        target = request.space or (request.pair and request.pair[1])
        pairs = [pair for pair in pairs if pair[1] == target]
    tokens = {x: single_tokens(view.words(x).tolist()) for x in set().union(*pairs)}
    return {
        pair_name(a, b): [(tokens[a][i], tokens[b][j]) for i, j in view.seeds[a, b].T.tolist()]
        for a, b in pairs
    }
