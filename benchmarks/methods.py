"""The four methods on MUSE's test dictionaries, under both finishes. Runs given are not trained."""

import sys
from typing import get_args

from common import mean, muse, outcome, precision_at_1, train, workspace

import umwe
from umwe.core.choices import Finish, Method
from umwe.data.bundled import PAPER_LANGUAGES


def main() -> None:
    given = {(run := umwe.load_run(name)).status()["method"]: run for name in sys.argv[1:]}
    with workspace():
        for method in get_args(Method):
            gold = muse() if method == "supervised" else None
            run = given.get(method) or train(
                list(PAPER_LANGUAGES), method=method, dictionaries=gold, seed=4
            )
            scores = {finish: mean(precision_at_1(run, finish)) for finish in get_args(Finish)}
            print(method, scores, outcome(run).partition(",")[0], flush=True)


if __name__ == "__main__":
    main()
