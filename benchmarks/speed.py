"""Whole commands, timed. `--baseline` is any command to time in the same run."""

import argparse
import shlex

from common import UMWE, measure, muse, workspace


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--methods", nargs="+", default=["mat-mpsr", "pivot", "direct", "supervised"]
    )
    parser.add_argument("--baseline")
    args = parser.parse_args()
    with workspace() as home:
        for method in args.methods:
            gold = ["--dictionaries", muse()] if method == "supervised" else []
            command = [*UMWE, "train", "--method", method, "--out", home / method, *gold]
            print(f"train, {method}:", measure(command), flush=True)
        run = home / args.methods[0]
        for state in ("cold", "cached"):
            print(
                f"evaluate, {state}:", measure([*UMWE, "evaluate", run, "--dictionaries", muse()])
            )
        print("translate:", measure([*UMWE, "translate", run, "dog", "--from", "en", "--to", "de"]))
        print("export:", measure([*UMWE, "export", run, "--out", home / "out"]))
        print("--help:", measure([*UMWE, "--help"]), flush=True)
    if args.baseline:
        print("baseline:", measure(shlex.split(args.baseline)))


if __name__ == "__main__":
    main()
