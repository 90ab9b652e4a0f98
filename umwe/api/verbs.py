"""The verbs that make, open and compare runs."""

import re
import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from umwe.api.run import AnyPath, Run, check_choice, warn_not_aligned
from umwe.core.choices import Device, Finish, Method, Preset, Retrieval, Stage, Start
from umwe.core.config import configure, configure_like
from umwe.core.errors import InputError
from umwe.core.progress import Progress, reported_to, unwatched
from umwe.runs.archive import names_in_zip, read_zip
from umwe.runs.finding import find_run
from umwe.runs.folder import RunFolder
from umwe.runs.lifecycle import check_free
from umwe.runs.starting.importing import plan_aligned, plan_experiments
from umwe.runs.starting.launch import Trainer, gpu_name
from umwe.runs.starting.plan import Languages, make_plan, parse_languages
from umwe.runs.status import cost_notice, not_aligned
from umwe.workspace.library import language_of, open_gold
from umwe.workspace.reading import Counts

if TYPE_CHECKING:
    from umwe.analysis.comparison.scores import Comparison


def train(
    languages: Languages = (),
    out: AnyPath | None = None,
    *,
    method: Method | None = None,
    preset: Preset | None = None,
    finish: Finish | None = None,
    start: Start | None = None,
    rescue: bool | None = None,
    extend: AnyPath | Run | None = None,
    dictionaries: AnyPath | None = None,
    counts: Mapping[str, Counts] | None = None,
    max_vocab: int | None = None,
    keep_case: bool | None = None,
    seed: int | None = None,
    device: Device | None = None,
    settings: Mapping[str, Any] | None = None,
    wait: bool = True,
) -> Run:
    """Train in a child process. An option left at None takes the preset's value."""
    options = {"method": method, "preset": preset, "finish": finish, "start": start}
    more = {"rescue": rescue, "max_vocab": max_vocab, "keep_case": keep_case, "seed": seed}
    base = _folder(extend) if extend else None
    if base:
        config = configure_like(base.record().config, settings, device=device, **options, **more)
    else:
        config = configure(settings, device=device, **options, **more)
    path = _free(out)
    with Trainer() as trainer:
        plan = make_plan(languages, config, dictionaries, base, counts)
        gpu = config.preset == "paper" and config.device != "cpu" and bool(gpu_name())
        if notice := cost_notice(config, len(plan.record.inputs), gpu):
            warnings.warn(notice, stacklevel=2)
        run = Run(trainer.start(plan, path))
    return run.wait() if wait else run


def import_run(
    paths: AnyPath | Sequence[AnyPath] = (),
    languages: Languages = (),
    out: AnyPath | None = None,
    *,
    dictionaries: AnyPath | None = None,
    max_vocab: int | None = None,
    keep_case: bool = False,
) -> Run:
    """From a run's zip, from MUSE or UMWE folders, or from vectors that are aligned already.

    `languages` names aligned vectors, or an experiment's own where its log's paths are stale.
    So does a LANG=SOURCE among the `paths`.
    """
    listed = [paths] if isinstance(paths, str | PathLike) else paths
    named = [str(one) for one in listed if re.match(r"\w+=", str(one)) and not Path(one).exists()]
    given = [Path(one).expanduser() for one in listed if str(one) not in named]
    sources, path = parse_languages(named, languages), _free(out)
    if missing := [one for one in given if not one.exists()]:
        raise InputError(f"There is no file or folder {missing[0]}.")
    if len(given) == 1 and not sources and "run.json" in names_in_zip(given[0]):
        run = Run(read_zip(given[0], path))
        warn_not_aligned(not_aligned(run.folder.record()))
        return run
    with Trainer() as trainer:
        if given and all(one.is_dir() for one in given):
            if max_vocab or keep_case:
                raise InputError(
                    "An experiment is read as it was run, with its own words and case."
                )
            plan = plan_experiments(given, sources, dictionaries)
        elif len(given) + len(sources) < 2 or any(one.is_dir() for one in given):
            raise InputError(
                "Give a run's zip, MUSE or UMWE folders, or two or more aligned files."
            )
        else:
            files = [f"{language_of(one)}={one}" for one in given]
            plan = plan_aligned(parse_languages(files, sources), max_vocab, keep_case)
        run = Run(trainer.start(plan, path))
    return run.wait()


def load_run(run: AnyPath, finish: Stage | None = None) -> Run:
    """By its folder, or by the name of a workspace or demo run."""
    return Run(find_run(run), finish)


def compare(
    runs: Sequence[AnyPath | Run],
    dictionaries: AnyPath | None = None,
    retrieval: Retrieval = "csls",
    on_progress: Progress = unwatched,
) -> "Comparison":
    """Score runs on the pairs and words that they share."""
    from umwe.analysis.comparison.scores import Comparison, label_views

    check_choice("retrieval", retrieval, Retrieval)
    views = [(run if isinstance(run, Run) else load_run(run)).view() for run in runs]
    warn_not_aligned(
        [f"{name} in {v.folder.name}" for v in views for name in not_aligned(v.record)]
    )
    with reported_to(on_progress):
        gold = open_gold(dictionaries, views[0].languages if views else ())
        return Comparison(label_views(views), gold, retrieval)


def _folder(run: AnyPath | Run) -> RunFolder:
    return run.folder if isinstance(run, Run) else find_run(run)


def _free(out: AnyPath | None) -> Path | None:
    if out is not None:
        check_free(out := Path(out).expanduser())
    return out
