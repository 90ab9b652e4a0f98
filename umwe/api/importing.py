"""The verb that makes a run from a zip, from another tool's experiments or from aligned vectors."""

import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from os import PathLike
from pathlib import Path

from umwe.api.checks import AnyPath, free_folder, warn_not_aligned
from umwe.api.run import Run
from umwe.core.errors import InputError
from umwe.data.experiments import name_for_umwe
from umwe.data.export_notes import is_note
from umwe.runs.archive import names_in_zip, read_zip
from umwe.runs.importing.aligned import plan_aligned, unpacked_export
from umwe.runs.importing.experiments import plan_experiments
from umwe.runs.starting.launch import Trainer
from umwe.runs.starting.plan import Languages, parse_languages
from umwe.runs.status import not_aligned
from umwe.workspace.library import language_of
from umwe.workspace.reading import Source


def import_run(
    paths: AnyPath | Sequence[AnyPath] = (),
    languages: Languages = (),
    out: AnyPath | None = None,
    *,
    dictionaries: AnyPath | None = None,
    max_vocab: int | None = None,
    keep_case: bool = False,
) -> Run:
    """Make a run from results that exist already, and return it.

    Args:
        paths: A run's zip; MUSE or UMWE folders; or vectors that are in one space, as files or as
            a zip that the app exported. Any of them may also be a LANG=SOURCE.
        languages: Aligned vectors by language, or an experiment's own if they have moved.
        out: A new or empty folder. By default the run goes into the workspace.
        dictionaries: What the other tool trained on. Those pairs are left out of tests.
        max_vocab: How many words to read of aligned vectors.
        keep_case: Do not lower-case the words of aligned vectors.
    """
    given, sources = _paths_and_sources(paths, languages)
    folder = free_folder(out)
    zipped = names_in_zip(given[0]) if len(given) == 1 and not sources else set()
    if "run.json" in zipped:
        if dictionaries or max_vocab or keep_case:
            raise InputError("A run's zip is imported as it is, and takes no option but --out.")
        run = Run(read_zip(given[0], folder))
        warn_not_aligned(not_aligned(run.folder.record()))
        return run
    with ExitStack() as stack:
        trainer = stack.enter_context(Trainer())
        if any(map(is_note, zipped)):
            given = stack.enter_context(unpacked_export(given[0]))
        notes = [path for path in given if is_note(path.name)]
        given = [path for path in given if path not in notes]
        if given and all(path.is_dir() for path in given):
            if max_vocab or keep_case:
                raise InputError(
                    "An experiment is read as it was run, with its own words and case."
                )
            plan = plan_experiments(given, sources, dictionaries)
        elif len(given) + len(sources) < 2 or any(path.is_dir() for path in given):
            raise InputError(
                "Give a run's zip, MUSE or UMWE folders, or two or more aligned files."
            )
        else:
            sources = parse_languages([f"{language_of(path)}={path}" for path in given], sources)
            plan = plan_aligned(sources, notes, dictionaries, max_vocab, keep_case)
        run = Run(trainer.start(plan, folder))
    return run.wait()


def _paths_and_sources(
    paths: AnyPath | Sequence[AnyPath], languages: Languages
) -> tuple[list[Path], dict[str, Source]]:
    """Separate the plain paths from the LANG=SOURCE among them, and check that all exist."""
    listed = [paths] if isinstance(paths, str | PathLike) else paths
    texts = [str(path) for path in listed]
    named = [text for text in texts if re.match(r"[\w-]+=", text) and not Path(text).exists()]
    given = [Path(text).expanduser() for text in texts if text not in named]
    for path in given:
        if not path.exists():
            raise InputError(f"There is no file or folder {path}.")
    return given, parse_languages(_without_hyphens(named), _without_hyphens(languages))


def _without_hyphens(languages: Languages) -> Languages:
    """Accept the names that other tools use, such as zh-cn."""
    if isinstance(languages, Mapping):
        return {name_for_umwe(name): source for name, source in languages.items()}
    texts = [languages] if isinstance(languages, str) else languages
    parts = (text.partition("=") for text in texts)
    return [name_for_umwe(name) + equals + source for name, equals, source in parts]
