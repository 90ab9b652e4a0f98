"""Planning a run from another tool's results. The trainer then gives it a verdict."""

import tempfile
import warnings
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations
from os import PathLike
from pathlib import Path

import numpy as np

from umwe.core.choices import Method, Pair, pair_name
from umwe.core.config import FEWEST_WORDS, MOST_WORDS, USUAL_WORDS, Config, configure
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, Rows, identity
from umwe.core.vocabulary import find_pairs
from umwe.data.dictionaries.collection import LEARN, read_gold
from umwe.data.experiments import Experiment, read_experiment
from umwe.data.files.tensors import pack, read_tensors
from umwe.runs.folder import pack_seeds
from umwe.runs.record import Event, Input, Supervision
from umwe.runs.starting.inputs import read_inputs, stored_vocabulary
from umwe.runs.starting.launch import spawn
from umwe.runs.starting.plan import Plan, check_count, new_record, parse_languages
from umwe.workspace.library import open_gold
from umwe.workspace.reading import Source


def plan_aligned(sources: Mapping[str, Source], max_vocab: int | None, keep_case: bool) -> Plan:
    """Vectors that are in one space already are used as they are."""
    check_count(len(sources))
    config = _config("mat-mpsr", max_vocab, keep_case)
    inputs = read_inputs(sources, config, {})
    if len(sizes := {given.dimensions for given in inputs.values()}) > 1:
        raise InputError(f"These vectors have {sorted(sizes)} dimensions, so they share no space.")
    maps = {f"orthogonal/{x}": identity(given.dimensions) for x, given in inputs.items()}
    record = new_record(
        config=config, inputs=inputs, supervision="unknown supervision", imported="aligned vectors"
    )
    return Plan(record, {"maps.safetensors": pack(maps)})


def plan_experiments(
    folders: Sequence[Path], sources: Mapping[str, Source], dictionaries: str | PathLike[str] | None
) -> Plan:
    experiments = [read_experiment(folder) for folder in folders]
    first, paths = experiments[0], _map_files(experiments)
    method, languages = _shape(list(paths), one=len(experiments) == 1)
    check_count(len(languages))
    if stray := set(sources) - set(languages):
        raise InputError(f"The experiment has {', '.join(languages)}, and no {stray.pop()}.")
    config = _config(method, _words_read(first), False)
    found = parse_languages(
        {x: sources[x] if x in sources else _vectors(experiments, x) for x in languages}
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
    seeds = _learned(experiments, inputs, dictionaries)
    seeds = {(b, a): rows[::-1] for (a, b), rows in seeds.items() if (b, a) not in matrices} | seeds
    files = {
        "maps.safetensors": pack({f"orthogonal/{name}": matrix for name, matrix in named.items()})
    }
    files |= {"seeds.safetensors": pack_seeds(seeds)} if seeds else {}
    events = _events(experiments)
    files["metrics.jsonl"] = b"".join(event.line() for event in events)
    record = new_record(
        config=config,
        inputs=inputs,
        supervision=_supervision(experiments),
        imported=first.tool,
        learned=list(seeds),
        seconds=events[-1].seconds if events else None,
    )
    return Plan(record, files)


def _config(method: Method, max_vocab: int | None, keep_case: bool) -> Config:
    options = {"finish": "orthogonal", "device": "cpu", "keep_case": keep_case}
    return configure({"prepare": False}, method=method, max_vocab=max_vocab, **options)


def _words_read(experiment: Experiment) -> int:
    """Those tools take a limit below 1 for none."""
    logged = experiment.settings.get("max_vocab", "")
    words = int(logged) if logged.lstrip("-").isdigit() else USUAL_WORDS
    return max(min(words, MOST_WORDS), FEWEST_WORDS) if words > 0 else MOST_WORDS


def _map_files(experiments: Sequence[Experiment]) -> dict[Pair, Path]:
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


def _shape(pairs: Sequence[Pair], one: bool) -> tuple[Method, list[str]]:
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


def _vectors(experiments: Sequence[Experiment], language: str) -> Path:
    having = [e for e in experiments if language in e.embeddings]
    if path := next(filter(None, (e.find(e.embeddings[language]) for e in having)), None):
        return path
    raise InputError(
        f"The experiment read {language} from {having[0].embeddings[language]!r}, which is "
        "not here. "
        f"Add {language}=FILE for the vectors as they were before alignment."
    )


def _read_matrices(paths: Sequence[Path]) -> list[Matrix]:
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
) -> dict[Pair, Rows]:
    seeds, vocabulary = {}, cache(lambda x: stored_vocabulary(x, inputs[x]))
    for experiment in experiments:
        if (logged := experiment.settings.get("dico_train")) in (None, "identical_char"):
            continue
        for a, b in experiment.trained_pairs:
            usual = f"data/crosslingual/dictionaries/{pair_name(a, b)}{LEARN}.txt"
            path = open_gold(dictionaries).learning_file(a, b) if dictionaries else None
            if not (path := path or experiment.find(usual if logged == "default" else str(logged))):
                warnings.warn(
                    f"{pair_name(a, b)} learned from a dictionary that is not here, so its words "
                    "cannot be left out of tests. Import with --dictionaries DIR to supply it.",
                    stacklevel=2,
                )
                continue
            sides = vocabulary(a), vocabulary(b)
            if (rows := find_pairs(read_gold(path, *sides)[0], *sides)).size:
                seeds[a, b] = rows
    return seeds


def _events(experiments: Sequence[Experiment]) -> list[Event]:
    """Several experiments follow each other on one clock."""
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
