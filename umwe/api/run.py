"""An opened run. pandas and faiss are imported when a method first needs them."""

import time
import warnings
from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from umwe.analysis.view import View
from umwe.core.choices import Format, Pair, Retrieval, Stage, pair_name
from umwe.core.errors import InputError, NotAlignedWarning, TrainingError
from umwe.core.linalg import Matrix
from umwe.core.progress import Progress, reported_to, unwatched
from umwe.data.files.atomic import check_absent, replacing
from umwe.runs import managing
from umwe.runs.archive import write_zip
from umwe.runs.folder import ACTIVE, RunFolder
from umwe.runs.labels import SavedLabels
from umwe.runs.starting.launch import Trainer
from umwe.runs.status import describe, not_aligned, status
from umwe.workspace.library import locate, open_gold

if TYPE_CHECKING:
    import pandas as pd

    from umwe.analysis.errors.report import Errors
    from umwe.analysis.evaluation.report import Evaluation

AnyPath = str | PathLike[str]


class Run:
    """A run's folder, opened. `finish` views it under either finish, or as MAT left it."""

    def __init__(self, folder: RunFolder, finish: Stage | None = None):
        check_choice("finish", finish or "orthogonal", Stage)
        self.folder, self.finish = folder, finish
        self.languages = list(folder.record().inputs)

    @property
    def name(self) -> str:
        """The name of the run's folder."""
        return self.folder.name

    @property
    def path(self) -> Path:
        """The run's folder."""
        return self.folder.path

    def __repr__(self) -> str:
        return f"<Run {self.name}: {' '.join(self.languages)}, {self.folder.record().state}>"

    def view(self) -> View:
        return View(self.folder, self.finish)

    def status(self) -> dict[str, Any]:
        return status(self.folder)

    def stop(self) -> None:
        if self.folder.record().state in ACTIVE:
            self.folder.request_stop()

    def resume(self, wait: bool = True) -> "Run":
        """Finish a stopped or failed run, with the result that it would have had."""
        if self.folder.record().state != "finished":
            with Trainer() as trainer:
                trainer.resume(self.folder)
        return self.wait() if wait else self

    def rename(self, name: str) -> "Run":
        self.folder = managing.rename(self.folder, name)
        return self

    def delete(self) -> None:
        """For a run in the workspace."""
        managing.delete(self.folder)

    def share(self, shared: bool = True) -> None:
        """Let the app's visitors see it."""
        managing.share(self.folder, shared)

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
        details: bool = False,
        dictionaries: AnyPath | None = None,
    ) -> "pd.DataFrame":
        """The k best candidates for each word, in `target` or in every other language.

        `details` adds confidence, the way back, and a mark from the `dictionaries`.
        """
        import pandas as pd

        from umwe.analysis.translation.ranking import mark_gold, rank_translations

        check_choice("retrieval", retrieval, Retrieval)
        view, asked = self.view(), [words] if isinstance(words, str) else list(words)
        targets = [x for x in self.languages if x != source] if target is None else [target]
        frames = [rank_translations(view, asked, source, x, k, retrieval, details) for x in targets]
        if details:
            gold = open_gold(dictionaries, self.languages)
            frames = [mark_gold(view, frame, source, x, gold) for frame, x in zip(frames, targets)]
        warn_not_aligned([pair_name(source, x) for x in targets if not view.aligned(source, x)])
        return pd.concat(frames, ignore_index=True)

    def evaluate(
        self,
        dictionaries: AnyPath | None = None,
        similarity: AnyPath | None = None,
        retrieval: Retrieval = "csls",
        parallel: tuple[AnyPath, str, str] | None = None,
        on_progress: Progress = unwatched,
    ) -> "Evaluation":
        """Score the run against gold data. Whatever was given and not used is in the notes.

        `parallel` is a file of sentence pairs, with the languages of its two columns.
        """
        import pandas as pd

        from umwe.analysis.evaluation.accuracy import dictionary_notes, score_pairs
        from umwe.analysis.evaluation.report import Evaluation
        from umwe.analysis.evaluation.sentences import retrieve_sentences
        from umwe.analysis.evaluation.similarity import cross_lingual, monolingual, similarity_notes

        check_choice("retrieval", retrieval, Retrieval)
        view, gold = self.view(), open_gold(dictionaries, self.languages)
        across, within, sentences = pd.DataFrame(), pd.DataFrame(), None
        notes = dictionary_notes(view, gold)
        if similarity is not None:
            folder = locate("similarity", similarity)
            notes += similarity_notes(self.languages, folder)
            across, within = cross_lingual(view, folder), monolingual(view, folder)
        if parallel:
            sentences = retrieve_sentences(view, Path(parallel[0]), *parallel[1:], retrieval)
            notes += sentences["notes"]
        with reported_to(on_progress):
            pairs = score_pairs(view, gold, retrieval)
        if dictionaries is not None and pairs.empty:
            nothing = f"{gold.name} has no test words for {', '.join(self.languages)}."
            raise InputError(" ".join([nothing, *notes]))
        about = {"run": self.name, **describe(view.record, view.stage)}
        about |= {"dictionary": gold.name, "retrieval": retrieval}
        about["not_aligned"] = not_aligned(view.record)
        about["notes"] = notes
        for note in about["notes"]:
            warnings.warn(note, stacklevel=2)
        warn_not_aligned(about["not_aligned"])
        return Evaluation(about, pairs, across, within, sentences)

    def transform(self, vectors: ArrayLike, lang: str, to: str | None = None) -> Matrix:
        """Raw vectors of `lang`, into the shared space, or into the space of its pair with `to`."""
        view, given = self.view(), np.asarray(vectors, np.float32)
        view.check(lang, *([to] if to else []))
        dimensions = view.record.inputs[lang].dimensions
        if given.ndim not in (1, 2) or given.shape[-1] != dimensions:
            raise InputError(f"{lang} has {dimensions} dimensions; these have shape {given.shape}.")
        matrix = view.pair(lang, to)[0] if to else view.alignment.shared(lang)
        if not (view.aligned(lang, to) if to else view.record.languages[lang].aligned):
            warn_not_aligned([pair_name(lang, to) if to else lang])
        mapped = view.preparation(lang)(np.atleast_2d(given), matrix)
        return mapped if given.ndim == 2 else mapped[0]

    def export(
        self,
        out: AnyPath,
        format: Format = "vec",
        source: str | None = None,
        target: str | None = None,
        words: int | None = None,
    ) -> list[Path]:
        """Into the folder `out`: each language that aligned, or the two of a pair."""
        from umwe.analysis.export import export

        check_choice("format", format, Format)
        pair, folder = _optional_pair(source, target), Path(out).expanduser()
        if words is not None and words < 1:
            raise InputError(f"Export at least one word, not {words}.")
        if format == "zip":
            check_absent(*(paths := [folder / f"{self.name}.zip"]))
            with replacing(paths[0]) as draft, draft.open("wb") as file:
                write_zip(self.folder, file)
        else:
            paths = export(self.view(), folder, format, pair, words)
        self._warn(pair)
        return paths

    def dictionary(self, source: str, target: str, words: int | None = None) -> "pd.DataFrame":
        """The best translation of every source word, or of the most frequent `words`."""
        from umwe.analysis.translation.ranking import induced_dictionary

        table = induced_dictionary(self.view(), source, target, words)
        self._warn((source, target))
        return table

    def suggest(self, word: str, lang: str) -> list[str]:
        """Known words that are spelled nearly so."""
        from umwe.analysis.translation.lookup import suggest

        return suggest(self.view(), word, lang)

    def neighbours(self, word: str, lang: str, k: int = 10) -> "pd.DataFrame":
        """In the word's own language."""
        from umwe.analysis.translation.lookup import neighbours

        return neighbours(self.view(), word, lang, k)

    def analogy(
        self,
        plus: Sequence[tuple[str, str]],
        minus: Sequence[tuple[str, str]],
        target: str,
        k: int = 10,
    ) -> "pd.DataFrame":
        """The `target` words nearest to a sum of (word, language) terms."""
        from umwe.analysis.translation.lookup import analogy

        table = analogy(self.view(), plus, minus, target, k)
        if not table["aligned"].all():
            self._warn(None)
        return table

    def errors(
        self,
        source: str | None = None,
        target: str | None = None,
        dictionaries: AnyPath | None = None,
        on_progress: Progress = unwatched,
    ) -> "Errors":
        """Every test word of a pair, or of all pairs, with a likely cause for each error."""
        from umwe.analysis.errors.report import Errors

        pair = _optional_pair(source, target)
        with reported_to(on_progress):
            errors = Errors(
                self.view(), open_gold(dictionaries, self.languages), pair, SavedLabels(self.folder)
            )
        self._warn(pair)
        return errors

    def difficulty(self, dictionaries: AnyPath | None = None) -> "pd.DataFrame":
        """For each pair, how alike the two spaces are, beside its P@1."""
        from umwe.analysis.evaluation.isomorphism import difficulty

        self._warn(None)
        return difficulty(self.view(), open_gold(dictionaries, self.languages))

    def project(
        self,
        languages: Sequence[str] | None = None,
        words: int = 1000,
        method: Literal["umap", "pca"] = "umap",
        dimensions: Literal[2, 3] = 2,
    ) -> "pd.DataFrame":
        """The frequent words on one map. `attrs` has its `frame` and `kept` neighbours."""
        from umwe.analysis.projection.layout import UmapSettings, project_by_pca, start_umap
        from umwe.analysis.projection.point_cloud import PointCloud

        check_choice("method", method, Literal["umap", "pca"])
        cloud = PointCloud(self.view(), languages or self.languages, words)
        flat = (
            project_by_pca(cloud, dimensions)
            if method == "pca"
            else start_umap(cloud, UmapSettings(dimensions)).wait()
        )
        table = cloud.points.assign(**dict(zip("xyz", flat.coordinates.T)))
        table.attrs = {"frame": cloud.space_name, "kept": flat.kept}
        self._warn(None)
        return table

    def _warn(self, pair: Pair | None) -> None:
        if pair is None:
            warn_not_aligned(not_aligned(self.folder.record()))
        elif not self.view().aligned(*pair):
            warn_not_aligned([pair_name(*pair)])


def _optional_pair(source: str | None, target: str | None) -> Pair | None:
    if (source is None) != (target is None):
        raise InputError("Name both a source and a target, or neither.")
    return None if source is None or target is None else (source, target)


def check_choice(name: str, value: str, choices: Any) -> None:
    if value not in get_args(choices):
        raise InputError(f"{name} must be one of {', '.join(get_args(choices))}, not {value!r}.")


def warn_not_aligned(failed: Sequence[str]) -> None:
    if failed:
        message = f"Did not align: {', '.join(failed)}. Translations there are not to be trusted."
        warnings.warn(message, NotAlignedWarning, stacklevel=3)
