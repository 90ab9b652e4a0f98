"""The one selection that all pages share: a run, its settings, two languages and a word."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import cast, get_args

from umwe.analysis.view import View
from umwe.core.choices import Pair, Retrieval, Stage
from umwe.core.errors import InputError, UmweError
from umwe.data.dictionaries.collection import Gold
from umwe.runs.finding import DEMO
from umwe.runs.folder import RunFolder
from umwe.runs.managing import former_names
from umwe.runs.record import Record
from umwe.runs.status import not_aligned
from umwe.ui.common.choices import current_page, keep, recall
from umwe.ui.common.rights import full_rights
from umwe.ui.common.runs import visible_runs
from umwe.ui.common.text import LAST_STEPS, RETRIEVAL_RULES, describe_run
from umwe.ui.common.words import example_word
from umwe.workspace.library import added, covering, open_gold, shared

WORLD = "world"


class RunNotReady(UmweError):
    """A page asked for the maps of a run that has not finished. The frame offers a next step."""


class Selection:
    """What the user has chosen, with defaults for the rest. `frame.page` makes one for a page."""

    def __init__(self) -> None:
        self.runs = visible_runs()
        self.problems: list[str] = []
        """What a link asked for that is not there."""
        self.name = self._find_run()
        """The run's name in links."""
        self.run: RunFolder = self.runs[self.name]
        self.dictionary_name, self.dictionary = self._find_dictionary()
        """The test dictionaries, and their name in links, which is "" for the bundled ones."""
        rule = recall("retrieval")
        self.retrieval = cast(Retrieval, rule if rule in get_args(Retrieval) else "csls")

    @cached_property
    def record(self) -> Record:
        """The run's record as it stood when the page began."""
        return self.run.record()

    @cached_property
    def stages(self) -> list[str]:
        """The last steps that the run stores, its own first. There are none until it finishes."""
        with suppress(InputError):
            own = self.record.config.finish
            return sorted(stored_views(self.run), key=lambda stage: stage != own)
        return []

    @property
    def stage(self) -> Stage | None:
        """The chosen last step, or None for the run's own."""
        return cast(Stage, recall("finish")) if recall("finish") in self.stages[1:] else None

    @cached_property
    def view(self) -> View:
        """The run's maps under the chosen last step. Without any, the page ends in a next step."""
        if self.record.state != "finished":
            raise RunNotReady(self.record.state)
        return View(self.run, self.stage)

    @property
    def languages(self) -> list[str]:
        """The run's languages."""
        return list(self.record.inputs)

    @property
    def source(self) -> str:
        """The language to translate from. Until one is chosen, it is the first that aligned."""
        failed = not_aligned(self.record)
        return _chosen_among(sorted(self.languages, key=lambda name: name in failed), "from")

    @property
    def target(self) -> str:
        """The language to translate into, which is never the source."""
        return _chosen_among([name for name in self.languages if name != self.source], "to")

    @property
    def pair(self) -> Pair:
        """The source and the target."""
        return self.source, self.target

    @property
    def word(self) -> str:
        """The typed word, or an example in the source language until one is typed."""
        typed = recall("word")
        return example_word(self.view, self.source) if typed is None else typed.strip()

    @property
    def description(self) -> list[str]:
        """The sentences that must travel with an exported table or figure."""
        return [
            describe_run(self.run.name, self.record, self.stage),
            f"Retrieval rule: {RETRIEVAL_RULES[self.retrieval]}.",
            f"Test dictionary: {self.dictionary.name}.",
        ]

    def _find_run(self) -> str:
        asked = recall("run")
        if asked in self.runs:
            return cast(str, asked)
        if asked and (renamed := self._renamed_from(asked)):
            keep("run", renamed)
            return renamed
        if asked:
            self.problems.append(f"There is no run “{asked[:200]}”, so this is the demo.")
        # Pages open on the demo with the most languages, but Compare needs the one with baselines.
        return WORLD if WORLD in self.runs and current_page() != "Compare" else DEMO

    def _renamed_from(self, old_name: str) -> str | None:
        """Return the present name of a visible run that was shared under another."""
        identity = former_names().get(old_name)
        for name, run in self.runs.items() if identity else ():
            with suppress(InputError):
                if run.record().identity == identity:
                    return name
        return None

    def _find_dictionary(self) -> tuple[str, Gold]:
        asked, collections = recall("dictionaries"), visible_dictionaries()
        if asked and full_rights():
            try:
                return asked, open_gold(asked, self.languages)
            except InputError as error:
                self.problems.append(f"{error} The bundled dictionaries are used instead.")
                return "", Gold()
        name = asked if asked == "" or asked in collections else self._usual_dictionary(collections)
        return (name, Gold(collections[name], both_ways=True)) if name else ("", Gold())

    def _usual_dictionary(self, collections: dict[str, Path]) -> str:
        """Name a collection for a run that the bundled dictionaries cannot test, or return ""."""
        with suppress(InputError):
            if collections and not covering(self.languages, {"bundled": Gold().path}):
                return next(iter(covering(self.languages, collections)), "")
        return ""


def visible_dictionaries() -> dict[str, Path]:
    """Return the collections that this user may test with: all for the owner, else the shared."""
    return added("dictionaries") if full_rights() else shared("dictionaries")


def stored_views(run: RunFolder) -> dict[str, View]:
    """Return a finished run's maps under each last step that it stores."""
    views = {stage: View(run, cast(Stage, stage)) for stage in LAST_STEPS}
    return {stage: view for stage, view in views.items() if view.has_maps}


def _chosen_among(languages: list[str], key: str) -> str:
    return next((language for language in languages if language == recall(key)), languages[0])
