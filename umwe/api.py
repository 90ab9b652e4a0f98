"""The verbs of the Python interface. pandas and faiss are imported when a verb first needs them."""

import time
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import numpy as np
from numpy.typing import ArrayLike

from umwe.analysis.view import View
from umwe.core.choices import Device, Finish, Method, Preset, Retrieval, Stage, Start, pair_name
from umwe.core.config import configure, configure_like
from umwe.core.errors import InputError, NotAlignedWarning, TrainingError
from umwe.core.linalg import Matrix, unit
from umwe.data.gold import Gold
from umwe.runs.folder import ACTIVE, RunFolder
from umwe.runs.launch import Trainer, gpu_name
from umwe.runs.plan import Languages, make_plan
from umwe.runs.status import cost_notice, describe, not_aligned, status
from umwe.runs.workspace import check_free, find_run

if TYPE_CHECKING:
    import pandas as pd

    from umwe.analysis.comparison import Comparison
    from umwe.analysis.report import Evaluation

AnyPath = str | PathLike[str]


class Run:
    """A run's folder, opened. `finish` views it under either finish, or as MAT left it."""

    def __init__(self, folder: RunFolder, finish: Stage | None = None):
        _check_choice("finish", finish or "orthogonal", Stage)
        self.folder, self.finish = folder, finish
        self.name, self.path = folder.name, folder.path
        self.languages = list(folder.record().inputs)

    def __repr__(self) -> str:
        return f"<Run {self.name}: {' '.join(self.languages)}, {self.folder.record().state}>"

    def view(self) -> View:
        return View(self.folder, self.finish)

    def status(self) -> dict[str, Any]:
        return status(self.folder)

    def stop(self) -> None:
        if self.folder.record().state in ACTIVE:
            self.folder.request_stop()

    def wait(self, on_progress: Callable[[dict[str, Any]], object] | None = None) -> "Run":
        """Until training ends. An interrupt stops the trainer too."""
        try:
            while (record := self.folder.record()).state in ACTIVE:
                if on_progress:
                    on_progress(self.status())
                time.sleep(0.2)
        except KeyboardInterrupt:
            self.stop()
            raise
        if record.state != "finished":
            raise TrainingError(record.error or f"The run {self.name} was stopped.")
        warn_not_aligned(not_aligned(record))
        return self

    def translate(
        self,
        words: str | Iterable[str],
        source: str,
        target: str | None = None,
        k: int = 5,
        retrieval: Retrieval = "csls",
    ) -> "pd.DataFrame":
        """The k best candidates for each word, in `target` or in every other language."""
        import pandas as pd

        from umwe.analysis.ranking import rank_translations

        _check_choice("retrieval", retrieval, Retrieval)
        view, asked = self.view(), [words] if isinstance(words, str) else list(words)
        targets = [x for x in self.languages if x != source] if target is None else [target]
        frames = [rank_translations(view, asked, source, x, k, retrieval) for x in targets]
        warn_not_aligned([pair_name(source, x) for x in targets if not view.aligned(source, x)])
        return pd.concat(frames, ignore_index=True)

    def evaluate(
        self,
        dictionaries: AnyPath | None = None,
        similarity: AnyPath | None = None,
        retrieval: Retrieval = "csls",
        parallel: tuple[AnyPath, str, str] | None = None,
    ) -> "Evaluation":
        """`parallel` is a file of sentence pairs, with the languages of its two columns."""
        import pandas as pd

        from umwe.analysis.evaluation import score_pairs
        from umwe.analysis.report import Evaluation
        from umwe.analysis.sentences import retrieve_sentences
        from umwe.analysis.similarity import cross_lingual, monolingual

        _check_choice("retrieval", retrieval, Retrieval)
        view, gold = self.view(), Gold.open(dictionaries)
        across, within, sentences = pd.DataFrame(), pd.DataFrame(), None
        if similarity is not None:
            folder = Path(similarity).expanduser()
            across, within = cross_lingual(view, folder), monolingual(view, folder)
        if parallel:
            sentences = retrieve_sentences(view, Path(parallel[0]), *parallel[1:], retrieval)
        about = {"run": self.name, **describe(view.record, view.stage)}
        about |= {"dictionary": gold.name, "retrieval": retrieval}
        about["not_aligned"] = not_aligned(view.record)
        warn_not_aligned(about["not_aligned"])
        return Evaluation(about, score_pairs(view, gold, retrieval), across, within, sentences)

    def transform(self, vectors: ArrayLike, lang: str, to: str | None = None) -> Matrix:
        """Raw vectors of `lang`, into the shared space, or into the space of its pair with `to`."""
        view, given = self.view(), np.asarray(vectors, np.float32)
        view.check(lang, *([to] if to else []))
        dimensions = view.record.inputs[lang].dimensions
        if given.ndim not in (1, 2) or given.shape[-1] != dimensions:
            raise InputError(f"{lang} has {dimensions} dimensions; these have shape {given.shape}.")
        matrix = view.alignment.pair(lang, to)[0] if to else view.alignment.shared(lang)
        if not (view.aligned(lang, to) if to else view.record.languages[lang].aligned):
            warn_not_aligned([pair_name(lang, to) if to else lang])
        mapped = unit(view.prepare(lang, np.atleast_2d(given)) @ matrix)
        return mapped if given.ndim == 2 else mapped[0]

    def export(
        self,
        out: AnyPath,
        format: str = "vec",
        source: str | None = None,
        target: str | None = None,
    ) -> list[Path]:
        """Write `out/LANG.vec` for each language that aligned, or for the two of a pair."""
        from umwe.analysis.export import export_vectors

        if format != "vec":
            raise InputError(f"The format {format!r} is not available. Use vec.")
        if (source is None) != (target is None):
            raise InputError("Name both a source and a target, or neither.")
        view, pair = self.view(), (source, target) if source and target else None
        paths = export_vectors(view, Path(out).expanduser(), pair)
        if pair is None:
            warn_not_aligned(not_aligned(view.record))
        elif not view.aligned(*pair):
            warn_not_aligned([pair_name(*pair)])
        return paths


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
    path = None if out is None else Path(out).expanduser()
    if path:
        check_free(path)
    with Trainer() as trainer:
        plan = make_plan(languages, config, Path(dictionaries) if dictionaries else None, base)
        gpu = config.preset == "paper" and config.device != "cpu" and bool(gpu_name())
        if notice := cost_notice(config, len(plan.record.inputs), gpu):
            warnings.warn(notice, stacklevel=2)
        run = Run(trainer.start(plan, path))
    return run.wait() if wait else run


def load_run(run: AnyPath, finish: Stage | None = None) -> Run:
    """By its folder, or by the name of a workspace or demo run."""
    return Run(find_run(run), finish)


def compare(
    runs: Sequence[AnyPath | Run],
    dictionaries: AnyPath | None = None,
    retrieval: Retrieval = "csls",
) -> "Comparison":
    """Score runs on the pairs and words that they share."""
    from umwe.analysis.comparison import Comparison, label_views

    _check_choice("retrieval", retrieval, Retrieval)
    views = [(run if isinstance(run, Run) else load_run(run)).view() for run in runs]
    warn_not_aligned(
        [f"{name} in {v.folder.name}" for v in views for name in not_aligned(v.record)]
    )
    return Comparison(label_views(views), Gold.open(dictionaries), retrieval)


def _folder(run: AnyPath | Run) -> RunFolder:
    return run.folder if isinstance(run, Run) else find_run(run)


def _check_choice(name: str, value: str, choices: Any) -> None:
    if value not in get_args(choices):
        raise InputError(f"{name} must be one of {', '.join(get_args(choices))}, not {value!r}.")


def warn_not_aligned(failed: Sequence[str]) -> None:
    if failed:
        message = f"Did not align: {', '.join(failed)}. Translations there are not to be trusted."
        warnings.warn(message, NotAlignedWarning, stacklevel=3)
