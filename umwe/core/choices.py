"""The closed sets of options. Free of heavy imports, so that `umwe --help` can show them."""

from typing import Literal

Method = Literal["mat-mpsr", "pivot", "direct", "supervised"]
Preset = Literal["fast", "paper"]
Finish = Literal["shared-metric", "orthogonal"]
Stage = Literal["shared-metric", "orthogonal", "mat"]
Start = Literal["adversarial", "identical", "dictionary"]
Device = Literal["auto", "cpu", "cuda", "mps"]
Retrieval = Literal["csls", "cosine", "invsoftmax"]
State = Literal["queued", "running", "finished", "stopped", "failed"]
Normalisation = Literal["center", "renorm"]
Format = Literal["vec", "bin", "matrices", "dictionary", "projector", "zip"]

Pair = tuple[str, str]


def pair_name(source: str, target: str) -> str:
    return f"{source}-{target}"
