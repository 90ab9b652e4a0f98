"""Plan a run from vectors that are in one space already: VecMap's, fastText's or umwe's own."""

import re
import tempfile
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import permutations
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import get_args

from umwe.core.choices import Format, pair_name
from umwe.core.errors import InputError
from umwe.core.linalg import identity
from umwe.data.export_notes import find_note, note_name, read_note
from umwe.data.files.tensors import pack
from umwe.data.losses import describe_unused
from umwe.runs.archive import extract, opened_zip
from umwe.runs.importing.common import LearnedPairs, import_config, training_file
from umwe.runs.record import LANGUAGE_NAME, Supervision
from umwe.runs.starting.inputs import read_inputs
from umwe.runs.starting.plan import Plan, check_count, new_record
from umwe.workspace.library import locate, open_gold
from umwe.workspace.reading import Source

UNKNOWN: Supervision = "unknown supervision"


def plan_aligned(
    sources: Mapping[str, Source],
    notes: Sequence[Path],
    dictionaries: str | PathLike[str] | None,
    max_vocab: int | None,
    keep_case: bool,
) -> Plan:
    """Plan a run whose maps are the identity.

    What the vectors learned from is taken from `dictionaries`, and from the notes of umwe's own
    exports: those in `notes`, and any that lie beside the files.
    """
    check_count(len(sources))
    config = import_config("mat-mpsr", max_vocab, keep_case)
    gold = open_gold(dictionaries, list(sources)) if dictionaries else None
    inputs = read_inputs(sources, config, {})
    sizes = sorted({given.dimensions for given in inputs.values()})
    if len(sizes) > 1:
        raise InputError(f"These vectors have {sizes} dimensions, so they share no space.")
    learned = LearnedPairs(inputs)
    supervision = _learn_from_notes(sources, notes, learned, warn=gold is None)
    if gold:
        files = {pair: training_file(gold, *pair) for pair in permutations(inputs, 2)}
        if not any(files.values()):
            example = f"{pair_name(*next(iter(files)))}.txt"
            raise InputError(f"{gold.name} has no training dictionary such as {example}.")
        unused = [path for path in gold.files() if path not in files.values()]
        for pair, path in files.items():
            if path:
                learned.add_file(pair, path)
        for note in describe_unused(dict.fromkeys(unused, "not a pair's training dictionary")):
            warnings.warn(note, stacklevel=2)
        supervision = "supervised"
    record = new_record(
        config=config,
        inputs=inputs,
        supervision=supervision,
        imported="aligned vectors",
        learned=list(learned.rows),
    )
    maps = {f"orthogonal/{language}": identity(sizes[0]) for language in inputs}
    return Plan(record, {"maps.safetensors": pack(maps)} | learned.files())


@contextmanager
def unpacked_export(path: Path) -> Iterator[list[Path]]:
    """Yield the vector files in a zip of exported vectors, as the app's Download button makes."""
    with tempfile.TemporaryDirectory() as folder:
        with opened_zip(path) as (archive, members):
            named = {PurePosixPath(name).name: member for name, member in members.items()}
            if note_name("vec") not in named and note_name("bin") not in named:
                raise InputError(
                    f"{path.name} holds results that were exported for other tools, and no run can "
                    "be made of them. A run's own zip comes from `umwe export --format zip`."
                )
            ending: Format = "vec" if note_name("vec") in named else "bin"
            wanted = [x for x in named if re.fullmatch(rf"{LANGUAGE_NAME}\.{ending}", x)]
            for name in (*wanted, note_name(ending)):
                extract(archive, named[name], Path(folder) / name)
        yield [Path(folder) / name for name in wanted]


def _learn_from_notes(
    sources: Mapping[str, Source], given: Sequence[Path], learned: LearnedPairs, warn: bool
) -> Supervision:
    """Add what the files' export notes say was learned, and return how they were supervised."""
    # For each note: a language's name in the export -> its name in this import.
    names: dict[Path | None, dict[str, str]] = {}
    for language, source in sources.items():
        if isinstance(source, str | PathLike):
            path = locate("vectors", source)
            names.setdefault(find_note(path, given), {})[path.stem] = language
        else:
            names.setdefault(None, {})
    kinds = set()
    for note_path, renamed in names.items():
        note = read_note(note_path) if note_path else None
        kinds.add(note.supervision if note else UNKNOWN)
        if note and note.learned is None and note.supervision != "unsupervised" and warn:
            warnings.warn(
                "This export does not say which pairs its run learned from, so they cannot be left "
                "out of tests. Import with --dictionaries DIR to supply them.",
                stacklevel=2,
            )
        for a, b in permutations(renamed, 2):
            if note and note.learned and pair_name(a, b) in note.learned:
                learned.add_words((renamed[a], renamed[b]), note.learned[pair_name(a, b)])
    return next((kind for kind in get_args(Supervision) if kinds == {kind}), UNKNOWN)
