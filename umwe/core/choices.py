"""The closed sets of options that users choose from, and the naming of a pair of languages.

Nothing heavy is imported here, so that `umwe --help` can list the options at once.
"""

from typing import Literal

Method = Literal["mat-mpsr", "pivot", "direct", "supervised"]
"""The name of a row in `methods.METHODS`."""
Preset = Literal["fast", "paper"]
Finish = Literal["shared-metric", "orthogonal"]
"""The last step of training: weighted, or a rotation only, as in the paper."""
Stage = Literal["shared-metric", "orthogonal", "mat"]
"""The sets of maps that a run keeps: both finishes, and the state before refinement."""
Start = Literal["adversarial", "identical", "dictionary"]
Device = Literal["auto", "cpu", "cuda", "mps"]
Retrieval = Literal["csls", "cosine", "invsoftmax", "spelling"]
"""How candidates are ranked. `spelling` reranks the best by CSLS, by spelling and frequency."""
State = Literal["queued", "running", "finished", "stopped", "failed"]
Normalisation = Literal["center", "renorm"]
Format = Literal["vec", "bin", "matrices", "dictionary", "workbook", "projector", "zip"]

Pair = tuple[str, str]
"""A source language and a target language."""


def pair_name(source: str, target: str) -> str:
    """Name a pair of languages as files and tables do: "en-de"."""
    return f"{source}-{target}"


def split_pair(name: str) -> Pair:
    """Undo `pair_name`. A language's name never holds a hyphen."""
    source, _, target = name.partition("-")
    return source, target
