"""Plan a run from the folders that MUSE or UMWE wrote for their experiments."""

import tempfile
import warnings
from collections.abc import Mapping, Sequence
from itertools import combinations
from os import PathLike
from pathlib import Path

import numpy as np

from umwe.core.choices import Method, Pair, pair_name
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, identity
from umwe.core.settings.config import FEWEST_WORDS, MOST_WORDS, USUAL_WORDS
from umwe.data.experiments import Experiment, read_experiment
from umwe.data.files.tensors import pack, read_tensors
from umwe.runs.folder import RunFolder
from umwe.runs.importing.common import LearnedPairs, import_config, training_file
from umwe.runs.record import Event, Input, Supervision
from umwe.runs.starting.inputs import read_inputs
from umwe.runs.starting.launch import spawn
from umwe.runs.starting.plan import Plan, check_count, new_record, parse_languages
from umwe.workspace.library import open_gold
from umwe.workspace.reading import Source


def plan_experiments(
    folders: Sequence[Path], sources: Mapping[str, Source], dictionaries: str | PathLike[str] | None
) -> Plan:
    """Plan a run with the experiments' maps, vectors and curves.

    `sources` replace the vectors that the logs name, and `dictionaries` their training
    dictionaries.
    """
    for folder in folders:
        if RunFolder(folder).record_file.exists():
            raise InputError(f"{folder} is a run already. Give its folder to any other command.")
    experiments = [read_experiment(folder) for folder in folders]
    first, paths = experiments[0], _map_files(experiments)
    method, languages = _method_of(list(paths), one=len(experiments) == 1)
    check_count(len(languages))
    if stray := set(sources) - set(languages):
        raise InputError(f"The experiment has {', '.join(languages)}, and no {stray.pop()}.")
    config = import_config(method, _words_read(first), False)
    found = parse_languages(
        {x: sources[x] if x in sources else _find_vectors(experiments, x) for x in languages}
    )
    matrices = dict(zip(paths, _read_matrices(list(paths.values()))))
    inputs = read_inputs(found, config, {})
    for given in inputs.values():
        given.normalisation = first.normalisation
    for pair, matrix in matrices.items():
        sizes = tuple(inputs[x].dimensions for x in pair[::-1])
        if matrix.shape != sizes or not np.isfinite(matrix).all():
            raise InputError(
                f"{paths[pair].name} is not a {sizes} matrix of numbers, as these vectors need."
            )

    # Those tools apply W to a column. A direction that was not trained goes back by its transpose.
    maps = {(b, a): w for (a, b), w in matrices.items()} | {p: w.T for p, w in matrices.items()}
    if config.joint:
        named = {x: maps.get((x, languages[0]), identity(inputs[x].dimensions)) for x in languages}
    else:
        named = {pair_name(*pair): matrix for pair, matrix in maps.items()}
    learned = _learned(experiments, inputs, dictionaries)
    transposed = {(b, a): rows[::-1] for (a, b), rows in learned.rows.items()}
    learned.rows = {p: rows for p, rows in transposed.items() if p not in matrices} | learned.rows
    stored = {f"orthogonal/{name}": matrix for name, matrix in named.items()}
    files = {"maps.safetensors": pack(stored)} | learned.files()
    events = _events(experiments)
    files["metrics.jsonl"] = b"".join(event.line() for event in events)
    record = new_record(
        config=config,
        inputs=inputs,
        supervision=_supervision(experiments),
        imported=first.tool,
        learned=list(learned.rows),
        seconds=events[-1].seconds if events else None,
    )
    return Plan(record, files)


def _words_read(experiment: Experiment) -> int:
    """Return how many words the experiment read. Those tools take a limit below 1 for none."""
    logged = experiment.settings.get("max_vocab", "")
    words = int(logged) if logged.lstrip("-").isdigit() else USUAL_WORDS
    return max(min(words, MOST_WORDS), FEWEST_WORDS) if words > 0 else MOST_WORDS


def _map_files(experiments: Sequence[Experiment]) -> dict[Pair, Path]:
    """Return the file of each map, after checking that the experiments fit together."""
    paths: dict[Pair, Path] = {}
    for experiment in experiments:
        if experiment.tool != "MUSE" and len(experiments) > 1:
            raise InputError(f"{experiment.folder.name} is a whole UMWE run. Import it alone.")
        for name in ("normalize_embeddings", "max_vocab"):
            if experiment.settings.get(name) != experiments[0].settings.get(name):
                raise InputError(f"These experiments differ in {name}. Import them one by one.")
        if twice := paths.keys() & experiment.maps.keys():
            raise InputError(f"Two of these folders hold a map for {pair_name(*twice.pop())}.")
        paths |= experiment.maps
    return paths


def _method_of(pairs: Sequence[Pair], one: bool) -> tuple[Method, list[str]]:
    """Return the method that these maps amount to, and the languages with the pivot first."""
    languages = list(dict.fromkeys(x for pair in pairs for x in pair[::-1]))
    if one:
        return "mat-mpsr", languages
    if all((a, b) in pairs or (b, a) in pairs for a, b in combinations(languages, 2)):
        return "direct", languages
    for pivot in languages:
        if all(pivot in pair for pair in pairs):
            return "pivot", sorted(languages, key=lambda language: language != pivot)
    listed = ", ".join(pair_name(*pair) for pair in pairs)
    raise InputError(f"The maps {listed} neither cover every pair nor all share one language.")


def _find_vectors(experiments: Sequence[Experiment], language: str) -> Path:
    having = [e for e in experiments if language in e.embeddings]
    for experiment in having:
        path = experiment.find(experiment.embeddings[language])
        if path:
            return path
    raise InputError(
        f"The experiment read {language} from {having[0].embeddings[language]!r}, which is "
        f"not here. Add {language}=FILE for the vectors as they were before alignment."
    )


def _read_matrices(paths: Sequence[Path]) -> list[Matrix]:
    """Read files that torch saved, in a child process, since only that may import torch."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "matrices"
        process = spawn(
            "umwe.training.runtime.torch_files", str(out), *(str(p.resolve()) for p in paths)
        )
        said = process.communicate()[0].splitlines()
        if process.returncode:
            raise InputError(said[-1] if said else "The maps could not be read.")
        matrices = read_tensors(out)
    return [matrices[str(number)] for number in range(len(paths))]


def _supervision(experiments: Sequence[Experiment]) -> Supervision:
    starts = {experiment.settings.get("dico_train") for experiment in experiments} - {None}
    if starts - {"identical_char"}:
        return "supervised"
    return "weakly supervised" if starts else "unsupervised"


def _learned(
    experiments: Sequence[Experiment],
    inputs: Mapping[str, Input],
    dictionaries: str | PathLike[str] | None,
) -> LearnedPairs:
    """Read the dictionaries that the supervised experiments trained on."""
    learned = LearnedPairs(inputs)
    gold = open_gold(dictionaries, list(inputs)[::-1]) if dictionaries else None  # Source first.
    supervised = [experiment for experiment in experiments if experiment.training_dictionary]
    if gold and not supervised:
        warnings.warn(f"No dictionary was trained on, so {gold.name} is not used.", stacklevel=2)
    for experiment in supervised:
        for pair in experiment.trained_pairs:
            logged = [experiment.logged_names[language] for language in pair]
            path = (training_file(gold, *pair) or training_file(gold, *logged)) if gold else None
            path = path or experiment.find_dictionary(*logged)
            if path:
                learned.add_file(pair, path)
            else:
                warnings.warn(
                    f"{pair_name(*pair)} learned from a dictionary that is not here, so its words "
                    "cannot be left out of tests. Import with --dictionaries DIR to supply it.",
                    stacklevel=2,
                )
    return learned


def _events(experiments: Sequence[Experiment]) -> list[Event]:
    """Turn the logs' measurements into events. Several experiments follow each other in time."""
    events: list[Event] = []
    for experiment in experiments:
        series = pair_name(*next(iter(experiment.maps))) if experiment.tool == "MUSE" else "all"
        start = events[-1].seconds if events else 0
        for seconds, refining, logged in experiment.points:
            values = {name: {series: value} for name, value in logged.items()}
            events.append(
                Event(
                    phase="mpsr" if refining else "mat",
                    seconds=start + seconds,
                    progress=1,
                    values=values,
                )
            )
    return events
