"""What a folder that MUSE or UMWE wrote says about itself. Only its log is read, as text."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path, PureWindowsPath

from umwe.core.choices import Normalisation, Pair
from umwe.core.errors import InputError
from umwe.data.dictionaries.tables import read_lines

ENTRY = re.compile(r"[A-Z]+ - .*? - (?:(\d+) days?, )?(\d+):(\d\d):(\d\d) - (.*)")
LOSS = re.compile(r"\d+ - (Discriminator|MPSR) loss: (\d+\.\d+)")

Point = tuple[int, bool, dict[str, float]]
"""Seconds, whether refinement had begun, and what was logged."""


@dataclass(frozen=True)
class Experiment:
    folder: Path
    tool: str
    settings: dict[str, str]
    maps: dict[Pair, Path]
    embeddings: dict[str, str]
    points: list[Point]

    @property
    def normalisation(self) -> list[Normalisation]:
        known: dict[str, Normalisation] = {"center": "center", "renorm": "renorm"}
        steps = self.settings.get("normalize_embeddings", "").split(",")
        return [known[step] for step in steps if step in known]

    @property
    def trained_pairs(self) -> list[Pair]:
        return list(permutations(self.embeddings, 2) if self.tool == "UMWE" else self.maps)

    def find(self, logged: str) -> Path | None:
        """A path in the log is relative to where the tool was run, usually a folder above."""
        places = [Path(logged), *(above / logged for above in self.folder.parents)]
        places += [
            above / PureWindowsPath(logged).name for above in (self.folder, self.folder.parent)
        ]
        for place in places:
            with suppress(OSError, ValueError):
                if place.is_file():
                    return place
        return None


def read_experiment(folder: Path) -> Experiment:
    if not (log := folder / "train.log").is_file():
        raise InputError(f"{folder} has no train.log, so it is not a MUSE or UMWE experiment.")
    entries = [(ENTRY.fullmatch(line), line) for line in read_lines(log)]
    messages = [entry[5] if entry else line.strip() for entry, line in entries]
    found = (re.fullmatch(r"(\w+): ?(.*)", message) for message in messages[:200])
    settings = {match[1]: match[2].strip() for match in reversed(list(found)) if match}
    target, multilingual = settings.get("tgt_lang"), "src_langs" in settings
    if multilingual:
        sources, paths = (_items(settings.get(name, "")) for name in ("src_langs", "src_embs"))
    else:
        sources, paths = [settings.get("src_lang", "")], [settings.get("src_emb", "")]
    if not target or not sources or not all(sources) or target in sources:
        raise InputError(f"{log} does not name a source language and a different target.")
    names = (
        f"best_mapping_{x}2{target}.t7" if multilingual else "best_mapping.pth" for x in sources
    )
    maps = {(x, target): folder / name for x, name in zip(sources, names)}
    if missing := [path.name for path in maps.values() if not path.is_file()]:
        raise InputError(f"{folder} has no {missing[0]}. Did the experiment finish an epoch?")
    embeddings = (
        {target: settings.get("tgt_emb", "")}
        | dict.fromkeys(sources, "")
        | dict(zip(sources, paths))
    )
    points = _points(
        [entry for entry, _ in entries if entry], len(embeddings) if multilingual else 1
    )
    return Experiment(
        folder.resolve(), "UMWE" if multilingual else "MUSE", settings, maps, embeddings, points
    )


def _items(listed: str) -> list[str]:
    return [item.replace("\\\\", "\\") for item in re.findall(r"'([^']*)'", listed)]


def _points(entries: list[re.Match[str]], summed_over: int) -> list[Point]:
    points, refining = [], False
    for entry in entries:
        days, hours, minutes, seconds = (int(part or 0) for part in entry.groups()[:4])
        refining |= bool(re.match("Starting (refinement )?iteration", entry[5]))
        values = {}
        if loss := LOSS.match(entry[5]):
            values = (
                {"mpsr_loss": float(loss[2])}
                if loss[1] == "MPSR"
                else {"discriminator_loss": float(loss[2]) / summed_over}
            )
        elif entry[5].startswith("__log__:"):
            with suppress(
                ValueError, TypeError, AttributeError
            ):  # A killed run leaves half a line.
                for name, value in json.loads(entry[5].removeprefix("__log__:")).items():
                    if name == "precision_at_1-csls_knn_10":
                        values["p1"] = float(value)
                    elif name.startswith("mean_cosine-csls"):
                        values["agreement"] = float(value)
        if values := {name: value for name, value in values.items() if abs(value) < 1e9}:
            points.append((((days * 24 + hours) * 60 + minutes) * 60 + seconds, refining, values))
    return points
