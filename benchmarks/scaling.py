"""Training time against the number of languages. Past six, they are rotated, noisy copies."""

import argparse
import shutil
from collections.abc import Mapping

import plotly.graph_objects as go
from common import outcome, train, workspace
from playwright.sync_api import sync_playwright
from stand_ins import rotated_copy

from umwe.data.bundled import PAPER_LANGUAGES


def plot(seconds: Mapping[str, Mapping[int, float]], path: str) -> None:
    chart = go.Figure(layout={"template": "plotly_white", "margin": {"t": 20, "b": 50}})
    chart.update_layout(xaxis_title="languages", yaxis_title="seconds of training")
    for method, times in seconds.items():
        chart.add_scatter(
            x=list(times), y=list(times.values()), name=method, mode="lines+markers+text"
        )
    chart.update_traces(texttemplate="%{y:.0f}", textposition="top left")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 720, "height": 380})
        page.set_content(chart.to_html(config={"staticPlot": True}))
        page.locator(".js-plotly-plot").screenshot(path=path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--joint", type=int, nargs="*", default=[3, 6, 12, 32])
    parser.add_argument("--direct", type=int, nargs="*", default=[3, 6, 9])
    parser.add_argument("--plot", default="scaling.png")
    args, languages = parser.parse_args(), list(PAPER_LANGUAGES)
    seconds: dict[str, dict[int, float]] = {"mat-mpsr": {}, "direct": {}}
    with workspace() as home:
        for number in range(len(languages), max(args.joint + args.direct)):
            original, path = languages[number % len(PAPER_LANGUAGES)], home / f"{number}.bin"
            rotated_copy(None, original, path, number, 20_000)
            languages.append(f"copy{number}={path}")
        for method, counts in zip(seconds, (args.joint, args.direct)):
            for count in counts:
                run = train(languages[:count], method=method)
                seconds[method][count] = run.status()["seconds"]
                print(f"{method}, {count} languages: {outcome(run)}", flush=True)
    plot(seconds, args.plot)


if __name__ == "__main__":
    main()
