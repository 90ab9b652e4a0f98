"""Read what a folder that MUSE or UMWE wrote says about itself. Only its log is opened."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import permutations, zip_longest
from pathlib import Path, PureWindowsPath

from umwe.core.choices import Normalisation, Pair
from umwe.core.errors import InputError
from umwe.data.files.text import read_lines

ENTRY = re.compile(r"[A-Z]+ - .*? - (?:(\d+) days?, )?(\d+):(\d\d):(\d\d) - (.*)")
LOSS = re.compile(r"\d+ - (Discriminator|MPSR) loss: (\d+\.\d+)")
MUSE_MAP_FILES = ["best_mapping.pth", "best_mapping.t7"]  # The second until March 2018.

Point = tuple[int, bool, dict[str, float]]
"""Seconds, whether refinement had begun, and what was logged."""


@dataclass(frozen=True)
class Experiment:
    """One experiment: its settings, its files and its measurements."""

    folder: Path
    tool: str
    settings: dict[str, str]
    maps: dict[Pair, Path]
    embeddings: dict[str, str]
    """Each language's file of vectors, as the log names it."""
    logged_names: dict[str, str]
    """Each language's name in the log, such as zh-cn for zh_cn."""
    points: list[Point]

    @property
    def normalisation(self) -> list[Normalisation]:
        """What the tool did to the vectors before it mapped them."""
        known: dict[str, Normalisation] = {"center": "center", "renorm": "renorm"}
        steps = self.settings.get("normalize_embeddings", "").split(",")
        return [known[step] for step in steps if step in known]

    @property
    def trained_pairs(self) -> list[Pair]:
        """The directions that it trained: all of them for UMWE, one for MUSE."""
        return list(permutations(self.embeddings, 2) if self.tool == "UMWE" else self.maps)

    @property
    def training_dictionary(self) -> str | None:
        """The logged path of the dictionary that it trained on, "default", or None."""
        logged = self.settings.get("dico_train")
        return None if logged == "identical_char" else logged

    def find_dictionary(self, source: str, target: str) -> Path | None:
        """Find the dictionary that it trained on, given a pair's logged names."""
        if self.training_dictionary == "default":
            return self.find(f"data/crosslingual/dictionaries/{source}-{target}.0-5000.txt")
        return self.find(self.training_dictionary or "")

    def find(self, logged: str) -> Path | None:
        """Find a file that the log names, relative to where the tool ran: often a folder above."""
        places = [Path(logged), *(above / logged for above in self.folder.parents)]
        places += [
            above / PureWindowsPath(logged).name for above in (self.folder, self.folder.parent)
        ]
        for place in places:
            with suppress(OSError, ValueError):
                if place.is_file():
                    return place
        return None


def name_for_umwe(logged: str) -> str:
    """Return umwe's name for a language of those tools, where a hyphen would suggest a pair."""
    return logged.replace("-", "_")


def read_experiment(folder: Path) -> Experiment:
    """Read an experiment's train.log, and find its maps."""
    log = folder / "train.log"
    if not log.is_file():
        raise InputError(f"{folder} has no train.log, so it is not a MUSE or UMWE experiment.")
    lines = [(ENTRY.fullmatch(line), line) for line in read_lines(log)]
    settings = _settings([entry[5] if entry else line.strip() for entry, line in lines[:200]])
    multilingual = "src_langs" in settings
    if multilingual:
        sources, paths = _items(settings["src_langs"]), _items(settings.get("src_embs", ""))
    else:
        sources, paths = [settings.get("src_lang", "")], [settings.get("src_emb", "")]
    target = settings.get("tgt_lang")
    if not target or not sources or not all(sources):
        raise InputError(f"{log} does not name a source language and a target.")

    target_name = name_for_umwe(target)
    logged_names, maps = {target_name: target}, {}
    embeddings = {target_name: settings.get("tgt_emb", "")}
    for source, path in zip_longest(sources, paths[: len(sources)], fillvalue=""):
        # MUSE can align two sets of vectors of one language.
        name = name_for_umwe(source) + ("_src" if source == target else "")
        logged_names[name], embeddings[name] = source, path
        files = [f"best_mapping_{source}2{target}.t7"] if multilingual else MUSE_MAP_FILES
        maps[name, target_name] = _map_file(folder, files)
    entries = [entry for entry, _ in lines if entry]
    return Experiment(
        folder=folder.resolve(),
        tool="UMWE" if multilingual else "MUSE",
        settings=settings,
        maps=maps,
        embeddings=embeddings,
        logged_names=logged_names,
        points=_points(entries, summed_over=len(embeddings) if multilingual else 1),
    )


def _settings(messages: list[str]) -> dict[str, str]:
    """Read the NAME: VALUE lines that a log begins with. A name's first value counts."""
    settings: dict[str, str] = {}
    for message in messages:
        match = re.fullmatch(r"(\w+): ?(.*)", message)
        if match:
            settings.setdefault(match[1], match[2].strip())
    return settings


def _map_file(folder: Path, names: list[str]) -> Path:
    for name in names:
        if (folder / name).is_file():
            return folder / name
    raise InputError(f"{folder} has no {names[0]}. Did the experiment finish an epoch?")


def _items(listed: str) -> list[str]:
    """Read a Python list of strings, as the log prints it."""
    return [item.replace("\\\\", "\\") for item in re.findall(r"'([^']*)'", listed)]


def _points(entries: list[re.Match[str]], summed_over: int) -> list[Point]:
    """Collect the log's measurements. UMWE sums its discriminators' losses over the languages."""
    points, refining = [], False
    for entry in entries:
        days, hours, minutes, seconds = (int(part or 0) for part in entry.groups()[:4])
        refining |= bool(re.match("Starting (refinement )?iteration", entry[5]))
        measured = _measurements(entry[5], summed_over)
        values = {name: value for name, value in measured.items() if abs(value) < 1e9}
        if values:
            points.append((((days * 24 + hours) * 60 + minutes) * 60 + seconds, refining, values))
    return points


def _measurements(message: str, summed_over: int) -> dict[str, float]:
    loss = LOSS.match(message)
    if loss and loss[1] == "MPSR":
        return {"mpsr_loss": float(loss[2])}
    if loss:
        return {"discriminator_loss": float(loss[2]) / summed_over}
    values = {}
    if message.startswith("__log__:"):
        with suppress(ValueError, TypeError, AttributeError):  # A killed run leaves half a line.
            for name, value in json.loads(message.removeprefix("__log__:")).items():
                if name == "precision_at_1-csls_knn_10":
                    values["p1"] = float(value)
                elif name.startswith("mean_cosine-csls"):
                    values["agreement"] = float(value)
    return values
