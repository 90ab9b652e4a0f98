"""How reliably languages align, over many seeds, and how accurate they then are.

With no languages named, it runs every sweep that docs/performance.md reports.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from typing import Any

from common import mean, outcome, precision_at_1, train, workspace

from umwe.data.bundled import PAPER_LANGUAGES

PRACTICE_LANGUAGES = ("zh", "ja", "nb", "lt", "mk")
SWEEPS = [
    (PAPER_LANGUAGES, range(10)),
    *((("en", language), range(10)) for language in PRACTICE_LANGUAGES),
    ((*PAPER_LANGUAGES, *PRACTICE_LANGUAGES), range(5)),
]


def sweep(languages: Sequence[str], seeds: Sequence[int], **options: Any) -> None:
    """Print each seed's outcome and P@1, and then how many seeds aligned and by what means."""
    aligned, origins = 0, Counter[str]()
    for seed in seeds:
        with workspace():
            run = train(languages, seed=seed, **options)
            status, scores = run.status(), precision_at_1(run)
            print(*languages, f"seed {seed}: {outcome(run)};", summarise(scores), flush=True)
        aligned += not status["not_aligned"]
        origins.update({v["origin"] for v in status["languages"].values() if v["rescued"]})
    print(*languages, f"aligned on {aligned} of {len(seeds)} seeds; rescues: {dict(origins)}\n")


def summarise(scores: dict[str, float]) -> str:
    """Give the mean P@1 among the paper's languages, and each other pair's own."""
    among_six = {p: p1 for p, p1 in scores.items() if set(p.split("-")) <= set(PAPER_LANGUAGES)}
    parts = [f"mean of {len(among_six)} pairs {mean(among_six)}"] if among_six else []
    parts += [f"{pair} {p1:.1f}" for pair, p1 in scores.items() if pair not in among_six]
    return ", ".join(parts)


def main() -> None:
    """Run one sweep, or all of them."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*")
    parser.add_argument("--seeds", type=int, nargs="+")
    parser.add_argument("--method", default="mat-mpsr")
    parser.add_argument("--start", default="adversarial")
    parser.add_argument("--max-vocab", type=int)
    args = parser.parse_args()
    options = {"method": args.method, "start": args.start, "max_vocab": args.max_vocab}
    for languages, seeds in [(args.languages, range(10))] if args.languages else SWEEPS:
        sweep(languages, args.seeds or seeds, **options)


if __name__ == "__main__":
    main()
