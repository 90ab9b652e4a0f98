"""The state that the phases of a run hand on to each other, and how it begins."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import torch

from umwe.core.choices import Stage
from umwe.core.procrustes import Maps
from umwe.core.settings.config import Config
from umwe.core.settings.methods import System
from umwe.core.vocabulary import FREQUENT_WORDS
from umwe.data.files.tensors import read_tensors
from umwe.runs.journal import Journal
from umwe.runs.maps import under
from umwe.runs.record import Record
from umwe.training.adversarial.validation import Validation
from umwe.training.refinement.solution import Refinement, Solution
from umwe.training.runtime.randomness import random_stream
from umwe.training.spaces import Spaces
from umwe.training.verdict.grouping import Grouping
from umwe.training.verdict.trials import Trials


@dataclass(frozen=True)
class Training:
    """All that a run has found so far.

    Results are kept by system, a set of languages that are aligned together. A joint run has one
    system, and a baseline has one for each of its maps.
    """

    journal: Journal
    spaces: Spaces
    trials: Trials
    base: Solution | None
    """The maps of the joint run that this one extends. They do not move."""
    groupings: dict[System, Grouping]
    """The evidence of which languages agree. Phases add to it in place."""
    adversarial: dict[System, Validation] = field(default_factory=dict)
    """MAT's best checkpoint, for the systems that went through it."""
    refinements: dict[System, Refinement] = field(default_factory=dict)
    solutions: dict[System, Solution] = field(default_factory=dict)
    """The maps as they would be saved now, for every language, aligned or not."""

    @property
    def config(self) -> Config:
        """The run's options and settings."""
        return self.journal.record.config

    def random(self, *purpose: object) -> torch.Generator:
        """Return a random stream that depends only on the run's seed and on its purpose."""
        return random_stream(self.spaces.device, self.config.seed, *purpose)


Phase = Callable[[Training], Training]


def begin_training(journal: Journal, device: str) -> Training:
    """Load a run's vectors, and whatever it keeps of the run that it extends."""
    record = journal.record
    journal.rewind(device)
    spaces = _load_spaces(journal, device)
    base = _load_base(journal, spaces) if record.extends and record.config.joint else None
    trials = Trials(spaces, record.config.seed)
    return Training(journal, spaces, trials, base, _first_groupings(record, base))


def _load_spaces(journal: Journal, device: str) -> Spaces:
    record, recipe = journal.record, journal.record.config.recipe
    rows = max(FREQUENT_WORDS, recipe.game_words, recipe.lexicon_words, recipe.validation_words)
    # The paper seeks each lexicon's neighbours in the whole vocabulary.
    limit = None if recipe.refinement == "gradient" else rows
    vocabularies = {x: journal.folder.vocabulary(record, x, limit) for x in record.inputs}
    return Spaces(vocabularies, recipe, device)


def _load_base(journal: Journal, spaces: Spaces) -> Solution:
    """Read the extended run's aligned languages, padding their maps to this run's dimensions."""
    stored = read_tensors(journal.folder.base_file)

    def padded(stage: Stage) -> Maps:
        return {
            language: np.pad(matrix, [(0, spaces.dimensions - size) for size in matrix.shape])
            for language, matrix in under(stage, stored).items()
            if journal.record.languages[language].aligned
        }

    return Solution(padded("orthogonal"), padded("shared-metric"))


def _first_groupings(record: Record, base: Solution | None) -> dict[System, Grouping]:
    """List the systems to train. Languages that already have a verdict come from an old run."""
    if base:
        system = tuple(x for x in record.inputs if x in base.metric or x not in record.languages)
        return {system: Grouping(system, settled=[x for x in system if x in base.metric])}
    systems = record.config.systems(list(record.inputs))
    return {s: Grouping(s) for s in systems if not set(s) <= set(record.languages)}
