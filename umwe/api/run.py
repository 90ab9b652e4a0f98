"""An opened run's public methods. Each imports what it needs, so that opening a run is quick."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from umwe.analysis.view import View
from umwe.api.checks import AnyPath, check_choice, free_folder, optional_pair, warn_not_aligned
from umwe.api.handle import RunHandle
from umwe.core.choices import Format, Pair, Retrieval, Stage, pair_name
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix
from umwe.core.progress import Progress, reported_to, unwatched
from umwe.runs.examples import example_sentences
from umwe.runs.folder import RunFolder
from umwe.runs.review.entries import Entry, all_entries
from umwe.runs.review.labels import SavedLabels
from umwe.runs.starting.launch import Trainer
from umwe.runs.starting.retraining import plan_retraining
from umwe.runs.status import describe, not_aligned
from umwe.workspace.library import locate, open_gold

if TYPE_CHECKING:
    import pandas as pd

    from umwe.analysis.errors.report import Errors
    from umwe.analysis.errors.review import LexiconReview
    from umwe.analysis.evaluation.report import Evaluation


class Run(RunHandle):
    """An opened run, as `umwe.train`, `umwe.load_run` and `umwe.import_run` return it.

    `finish` chooses which of its stored maps are used: either finish, or "mat" for the state
    before refinement. A result that involves a failed language warns with NotAlignedWarning.
    """

    def __init__(self, folder: RunFolder, finish: Stage | None = None):
        check_choice("finish", finish or "orthogonal", Stage)
        super().__init__(folder)
        self.finish = finish

    def view(self) -> View:
        """Return the finished run's words and maps, which the functions of `umwe.analysis` take."""
        return View(self.folder, self.finish)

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
        """Return a frame with the `k` best candidates for each word that the run knows.

        They are in `target`, or in every other language. `details` adds each candidate's
        confidence, whether it translates back, and whether the `dictionaries` list it. The user's
        own entries come first, with their kind in the column `entry`.
        """
        import pandas as pd

        from umwe.analysis.translation.entries_first import translate
        from umwe.analysis.translation.ranking import mark_gold

        check_choice("retrieval", retrieval, Retrieval)
        view, asked = self.view(), [words] if isinstance(words, str) else list(words)
        targets = [x for x in self.languages if x != source] if target is None else [target]
        frames = [translate(view, asked, source, x, k, retrieval, details) for x in targets]
        if details:
            gold = open_gold(dictionaries, self.languages)
            frames = [mark_gold(view, frame, source, x, gold) for frame, x in zip(frames, targets)]
        warn_not_aligned([pair_name(source, x) for x in targets if not view.aligned(source, x)])
        return pd.concat(frames, ignore_index=True)

    def examples(self, word: str, lang: str) -> list[str]:
        """Return up to three sentences that have a word, if its language was read from text."""
        return example_sentences(self.folder, word, lang)

    def evaluate(
        self,
        dictionaries: AnyPath | None = None,
        similarity: AnyPath | None = None,
        retrieval: Retrieval = "csls",
        parallel: tuple[AnyPath, str, str] | None = None,
        on_progress: Progress = unwatched,
    ) -> "Evaluation":
        """Score the run on test dictionaries, by default the bundled ones.

        `similarity` adds word similarity and analogy sets. `parallel` adds sentence retrieval: it
        is a file of sentence pairs, with the languages of its two columns. Whatever was given and
        not used is listed in the result's notes.
        """
        import pandas as pd

        from umwe.analysis.evaluation.accuracy import dictionary_notes, score_pairs
        from umwe.analysis.evaluation.report import Evaluation
        from umwe.analysis.evaluation.sentences import retrieve_sentences
        from umwe.analysis.evaluation.similarity import cross_lingual, monolingual, similarity_notes

        check_choice("retrieval", retrieval, Retrieval)
        view, gold = self.view(), open_gold(dictionaries, self.languages)
        across, within, sentences = pd.DataFrame(), pd.DataFrame(), None
        notes: list[str] = []
        if similarity is not None:
            folder = locate("similarity", similarity)
            notes += similarity_notes(self.languages, folder)
            across, within = cross_lingual(view, folder), monolingual(view, folder)
        if parallel:
            sentences = retrieve_sentences(view, Path(parallel[0]), *parallel[1:], retrieval)
            notes += sentences["notes"]
        with reported_to(on_progress):
            pairs = score_pairs(view, gold, retrieval)
        notes = dictionary_notes(view, gold) + notes  # Now that the scoring has read the files.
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
        """Map raw vectors of `lang`, one or a matrix of them, to unit vectors in the shared space.

        With `to`, they go into the space of that pair, which is all that a pivot or direct run has.
        """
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
        words: int | Literal["all"] | None = None,
        *,
        space: str | None = None,
        vectors: Mapping[str, Any] | None = None,
        labels: bool = False,
    ) -> list[Path]:
        """Write results into the folder `out`, and return the files. No file is replaced.

        Args:
            format: "vec", "bin", "matrices", "dictionary", "workbook", "projector", or "zip"
                for the whole run.
            source, target: Export only this pair, and not every language that aligned.
            words: How many of each language's most frequent words, or "all" of its file. Words
                beyond the run's are read from the file that it was trained on.
            space: Map into this language's original space, and leave its own vectors as they were.
            vectors: By language, where that file is now, if it has moved.
            labels: Put the run's labels into its zip.
        """
        from umwe.analysis.export.request import Request
        from umwe.analysis.export.writing import export

        check_choice("format", format, Format)
        pair = optional_pair(source, target)
        request = Request(format, pair, words, space, vectors or {}, labels)
        paths = export(self.folder, self.finish, request, Path(out).expanduser())
        self._warn(pair)
        return paths

    def dictionary(self, source: str, target: str, words: int | None = None) -> "pd.DataFrame":
        """Return the best translation of every source word, or of the most frequent `words`.

        A word for which the user has entries gets those instead, marked in the column `entry`.
        """
        from umwe.analysis.translation.entries_first import lexicon

        table = lexicon(self.view(), source, target, words)
        self._warn((source, target))
        return table

    def suggest(self, word: str, lang: str) -> list[str]:
        """List words of the vocabulary that are spelled nearly like `word`."""
        from umwe.analysis.translation.lookup import suggest

        return suggest(self.view(), word, lang)

    def neighbours(self, word: str, lang: str, k: int = 10) -> "pd.DataFrame":
        """Return the `k` words nearest to `word` in its own language."""
        from umwe.analysis.translation.lookup import neighbours

        return neighbours(self.view(), word, lang, k)

    def analogy(
        self,
        plus: Sequence[tuple[str, str]],
        minus: Sequence[tuple[str, str]],
        target: str,
        k: int = 10,
    ) -> "pd.DataFrame":
        """Return the `target` words nearest to a sum of (word, language) terms."""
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
        """Examine the test words of a pair, or of all pairs, and give each error a likely cause."""
        from umwe.analysis.errors.report import Errors

        pair = optional_pair(source, target)
        with reported_to(on_progress):
            errors = Errors(
                self.view(), open_gold(dictionaries, self.languages), pair, SavedLabels(self.folder)
            )
        self._warn(pair)
        return errors

    def review(self, source: str, target: str) -> "LexiconReview":
        """Review a sample of a pair's translations, to learn their accuracy with no dictionary."""
        from umwe.analysis.errors.review import LexiconReview

        review = LexiconReview(self.view(), (source, target), SavedLabels(self.folder))
        self._warn((source, target))
        return review

    def correct(self, word: str, translation: str, source: str, target: str) -> None:
        """Save a word's right translation, which comes first from now on. "" takes it back."""
        from umwe.analysis.errors.review import correct

        correct(self.view(), SavedLabels(self.folder), (source, target), word, translation)

    def correct_from(self, workbook: AnyPath) -> "pd.DataFrame":
        """Save the edits in a workbook that `export` wrote, and return them.

        Rows that nobody changed count for nothing. A changed row that cannot be used is a warning.
        """
        import pandas as pd

        from umwe.analysis.export.workbook_edits import Edit, read_edits, save_edits

        found = read_edits(locate("vectors", workbook))
        save_edits(self.view(), found)
        for note in found.notes():
            warnings.warn(note, stacklevel=2)
        return pd.DataFrame(list(found.edits.values()), columns=Edit._fields)

    def entries(self) -> "pd.DataFrame":
        """Return the word pairs that the user corrected, confirmed or gave, with their kind."""
        import pandas as pd

        return pd.DataFrame(all_entries(self.folder), columns=Entry._fields)

    def retrain(self, out: AnyPath | None = None, wait: bool = True) -> "Run":
        """Train a new, weakly supervised run that learns from this one's corrections.

        It keeps all the user's entries. `umwe.compare` scores the two on the unreviewed words.
        """
        path = free_folder(out)
        with Trainer() as trainer:
            run = Run(trainer.start(plan_retraining(self.folder), path))
        return run.wait() if wait else run

    def difficulty(self, dictionaries: AnyPath | None = None) -> "pd.DataFrame":
        """Return, for each pair, how alike the two languages' spaces are, beside its P@1."""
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
        """Lay out each language's most frequent `words` on one map, by UMAP or PCA.

        The result's `attrs` hold `frame`, the name of the space that is drawn, and `kept`, the
        share of neighbours that the map keeps.
        """
        from umwe.analysis.projection.layout import project_words
        from umwe.analysis.projection.point_cloud import PointCloud

        check_choice("method", method, Literal["umap", "pca"])
        cloud = PointCloud(self.view(), languages or self.languages, words)
        table = project_words(cloud, method, dimensions)
        self._warn(None)
        return table

    def _warn(self, pair: Pair | None) -> None:
        """Warn if this pair did not align; for None, if anything in the run did not."""
        if pair is None:
            warn_not_aligned(not_aligned(self.folder.record()))
        elif not self.view().aligned(*pair):
            warn_not_aligned([pair_name(*pair)])
