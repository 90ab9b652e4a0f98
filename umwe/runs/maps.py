"""Name the matrices in maps.safetensors and the checkpoints, and load them as an alignment.

A joint run has `STAGE/LANGUAGE`, a baseline `STAGE/SOURCE-TARGET`. Where `axes/LANGUAGE` is
present, the `mat` stage acts on those principal axes. A file that packs all of a run's checkpoints
puts `CHECKPOINT/` before every name but those of the axes.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import get_args

from umwe.core.alignment import Alignment, Direct, Joint, Pivot
from umwe.core.choices import Stage, pair_name
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix
from umwe.core.procrustes import Maps
from umwe.core.settings.methods import System
from umwe.data.files.tensors import read_tensors
from umwe.runs.record import Record

AXES = "axes"


def name_maps(stage: Stage, maps: Mapping[System, Maps], record: Record, axes: Maps) -> Maps:
    """Give the trainer's square maps their stored names, and cut off any rows of padding."""
    rows = {language: given.dimensions for language, given in record.inputs.items()}
    named = {f"{AXES}/{language}": matrix[: rows[language]] for language, matrix in axes.items()}
    for system, square in maps.items():
        cut = square if axes else {x: matrix[: rows[x]] for x, matrix in square.items()}
        if record.config.joint:
            named |= {f"{stage}/{language}": matrix for language, matrix in cut.items()}
        else:
            named[f"{stage}/{pair_name(*system)}"] = cut[system[0]] @ cut[system[1]].T
    return named


def under(prefix: str, named: Maps) -> Maps:
    """Return the matrices named PREFIX/NAME, by NAME."""
    return {name.partition("/")[2]: m for name, m in named.items() if name.startswith(f"{prefix}/")}


def load_alignment(
    path: Path,
    stage: Stage | None,
    record: Record,
    whitening: Callable[[str], Matrix],
    checkpoint: str | None = None,
) -> Alignment:
    """Load one stage of a run's maps. A checkpoint holds only one, and needs no `stage`."""
    prefixes = (stage,) if stage else (*get_args(Stage), f"{checkpoint}/")
    stored = read_tensors(path, (*prefixes, AXES))
    named = {name.removeprefix(f"{checkpoint}/"): matrix for name, matrix in stored.items()}
    found = (
        stage or next((name for name in named if not name.startswith(AXES)), "").partition("/")[0]
    )
    maps, axes = under(found, named), under(AXES, named) if found == "mat" else {}
    if not maps:
        raise InputError(f"This run has no maps for the stage {found!r}.")
    systems = record.config.systems(list(record.inputs))
    needed = set(record.inputs) if record.config.joint else {pair_name(*s) for s in systems}
    if stage and needed - set(maps):
        raise InputError(f"This run's {path.name} is damaged: it lacks some of the maps.")
    if record.config.joint:
        return Joint({x: axes[x] @ matrix for x, matrix in maps.items()} if axes else maps)
    direct = Direct(maps, whitening if found == "shared-metric" else None, axes)
    return Pivot(direct, record.pivot) if record.config.topology == "pivot" else direct
