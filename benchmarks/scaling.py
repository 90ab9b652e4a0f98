"""Training time against the number of languages. Past six, they are rotated, noisy copies."""

import argparse

import plotly.graph_objects as go
from common import outcome, rotated_copy, train, workspace

from umwe.data.bundled import LANGUAGES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--joint", type=int, nargs="*", default=[3, 6, 12, 32])
    parser.add_argument("--direct", type=int, nargs="*", default=[3, 6, 12])
    parser.add_argument("--plot", default="scaling.html")
    args, languages = parser.parse_args(), list(LANGUAGES)
    chart = go.Figure(layout={"xaxis_title": "languages", "yaxis_title": "seconds of training"})
    with workspace() as home:
        for number in range(len(languages), max(args.joint + args.direct)):
            rotated_copy(
                None,
                languages[number % len(LANGUAGES)],
                path := home / f"{number}.vec",
                number,
                20_000,
            )
            languages.append(f"copy{number}={path}")
        for method, counts in (("mat-mpsr", args.joint), ("direct", args.direct)):
            seconds = []
            for count in counts:
                run = train(languages[:count], method=method)
                seconds.append(run.status()["seconds"])
                print(f"{method}, {count} languages: {outcome(run)}", flush=True)
            chart.add_scatter(x=counts, y=seconds, name=method)
    chart.write_html(args.plot)


if __name__ == "__main__":
    main()
