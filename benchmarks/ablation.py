"""What each step beyond the paper is worth: the default run with one thing taken away."""

from common import mean, outcome, precision_at_1, train, workspace

from umwe.data.bundled import PAPER_LANGUAGES

WITHOUT = {
    "third languages' votes": {"voting": False},
    "contrastive steps": {"contrastive_steps": 0},
    "preparation": {"prepare": False},
    "lexica induced in the shared metric": {"induce_in_metric": False},
}


def main() -> None:
    with workspace():
        run = train(list(PAPER_LANGUAGES))
        print("default:", mean(precision_at_1(run)), outcome(run))
        print("orthogonal finish:", mean(precision_at_1(run, "orthogonal")))
        print("after MAT:", mean(precision_at_1(run, "mat")), flush=True)
        for name, settings in WITHOUT.items():
            run = train(list(PAPER_LANGUAGES), settings=settings)
            print(f"without {name}:", mean(precision_at_1(run)), outcome(run), flush=True)


if __name__ == "__main__":
    main()
