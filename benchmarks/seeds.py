"""How reliably languages align. A run that lists none as rescued is the same with --no-rescue."""

import argparse

from common import mean, outcome, precision_at_1, train, workspace

from umwe.data.bundled import PAPER_LANGUAGES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=list(PAPER_LANGUAGES))
    parser.add_argument("--seeds", type=int, nargs="+", default=range(20))
    parser.add_argument("--method", default="mat-mpsr")
    parser.add_argument("--start", default="adversarial")
    parser.add_argument("--among", nargs="*", help="score only the pairs of these languages")
    args = parser.parse_args()
    for seed in args.seeds:
        with workspace():
            run = train(args.languages, seed=seed, method=args.method, start=args.start)
            scores = precision_at_1(run, among=args.among)
            print(
                *args.languages, f"seed {seed}: {outcome(run)}", scores and mean(scores), flush=True
            )


if __name__ == "__main__":
    main()
