"""The verbs that train, open and compare runs."""

import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from umwe.api.checks import AnyPath, check_choice, free_folder, warn_not_aligned
from umwe.api.groups import load_runs
from umwe.api.run import Run
from umwe.core.choices import Device, Finish, Method, Preset, Retrieval, Stage, Start
from umwe.core.progress import Progress, reported_to, unwatched
from umwe.core.settings.config import configure, configure_like
from umwe.runs.finding import find_run
from umwe.runs.folder import RunFolder
from umwe.runs.starting.launch import Trainer, gpu_name
from umwe.runs.starting.plan import Languages, make_plan
from umwe.runs.status import cost_notice, not_aligned
from umwe.workspace.library import open_gold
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
    """Align languages in a child process, and return the run.

    An option that is left at None takes the preset's value.

    Args:
        languages: Bundled names and LANG=SOURCE texts, or a mapping from names to sources. The
            first is the pivot. By default they are the paper's six.
        out: A new or empty folder. By default the run goes into the workspace.
        method: "mat-mpsr" for one shared space, or a baseline: "pivot", "direct" or "supervised".
        preset: "fast", or "paper" for the paper's own schedule.
        finish: The last step that results use: "shared-metric" or "orthogonal". Both are stored.
        start: "adversarial", or seeds that are "identical" words or come from a "dictionary".
        rescue: Whether languages that adversarial training leaves out get the fallback.
        extend: A finished run to add the languages to. Its own maps stay as they are.
        dictionaries: What a supervised run, or one with a dictionary start, learns from.
        counts: Word counts by language, for vectors that are not in frequency order.
        max_vocab: How many words to read of each language.
        keep_case: Do not lower-case words.
        seed: The seed of all random choices.
        device: "auto", "cpu", "cuda" or "mps".
        settings: Changes to the preset's recipe, such as {"steps": 5000}.
        wait: If False, return as soon as training has begun.
    """
    options = {"method": method, "preset": preset, "finish": finish, "start": start}
    more = {"rescue": rescue, "max_vocab": max_vocab, "keep_case": keep_case, "seed": seed}
    base = _folder(extend) if extend else None
    if base:
        config = configure_like(base.record().config, settings, device=device, **options, **more)
    else:
        config = configure(settings, device=device, **options, **more)
    path = free_folder(out)
    with Trainer() as trainer:
        plan = make_plan(languages, config, dictionaries, base, counts)
        gpu = config.preset == "paper" and config.device != "cpu" and bool(gpu_name())
        if notice := cost_notice(config, len(plan.record.inputs), gpu):
            warnings.warn(notice, stacklevel=2)
        run = Run(trainer.start(plan, path))
    return run.wait() if wait else run


def load_run(run: AnyPath, finish: Stage | None = None) -> Run:
    """Open a run by its folder, or by the name of a workspace or demo run.

    `finish` chooses other maps than the run's own: either finish, or "mat".
    """
    return Run(find_run(run), finish)


def compare(
    runs: AnyPath | Run | Sequence[AnyPath | Run],
    dictionaries: AnyPath | None = None,
    retrieval: Retrieval = "csls",
    on_progress: Progress = unwatched,
) -> "Comparison":
    """Score runs on the pairs and words that they share, as in the paper's Table 1.

    A group's name or folder stands for all its runs, and their seeds make one entry.
    """
    from umwe.analysis.comparison.scores import Comparison, label_views

    check_choice("retrieval", retrieval, Retrieval)
    listed = [runs] if isinstance(runs, str | PathLike | Run) else runs
    opened = ([run] if isinstance(run, Run) else load_runs(run) for run in listed)
    views = [run.view() for group in opened for run in group]
    warn_not_aligned(
        [f"{name} in {v.folder.name}" for v in views for name in not_aligned(v.record)]
    )
    with reported_to(on_progress):
        gold = open_gold(dictionaries, views[0].languages if views else ())
        return Comparison(label_views(views), gold, retrieval)


def _folder(run: AnyPath | Run) -> RunFolder:
    return run.folder if isinstance(run, Run) else find_run(run)
