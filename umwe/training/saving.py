"""The phase that writes a run's maps into its folder."""

from collections.abc import Mapping

import numpy as np

from umwe.core.choices import Finish
from umwe.core.errors import TrainingError
from umwe.core.procrustes import Maps
from umwe.core.settings.methods import System
from umwe.data.files.atomic import write_atomically
from umwe.data.files.tensors import pack, read_tensors
from umwe.runs.maps import name_maps
from umwe.runs.record import Record
from umwe.training.refinement.solution import Solution
from umwe.training.state import Training


def save_maps(training: Training) -> Training:
    """Store both finishes, and the state after MAT if every map has one."""
    journal, record = training.journal, training.journal.record
    named = name_finish("orthogonal", training.solutions, record)
    named |= name_finish("shared-metric", training.solutions, record)
    if record.extends:
        named = _inherited_maps(training) | named
    elif len(training.adversarial) == len(training.groupings):
        best = {system: validation.maps for system, validation in training.adversarial.items()}
        named |= name_maps("mat", best, record, training.spaces.game_axes())
    if not all(np.isfinite(matrix).all() for matrix in named.values()):
        raise TrainingError(
            "The maps diverged to NaN or infinity, and were not saved. "
            "Train again with settings nearer to the preset's."
        )
    write_atomically(journal.folder.maps_file, pack(named))
    return training


def name_finish(finish: Finish, solutions: Mapping[System, Solution], record: Record) -> Maps:
    """Return one finish's maps of all systems, under the names that they are stored by."""
    maps = {system: solution.under(finish) for system, solution in solutions.items()}
    return name_maps(finish, maps, record, {})


def _inherited_maps(training: Training) -> Maps:
    """Return the finished maps of the run that this one extends."""
    stored = read_tensors(training.journal.folder.base_file, ("orthogonal/", "shared-metric/"))
    if not training.config.joint:
        return stored
    # A new language with more dimensions widens the shared space. Old maps get zeros there.
    width = training.spaces.dimensions
    return {name: np.pad(m, [(0, 0), (0, width - m.shape[1])]) for name, m in stored.items()}
