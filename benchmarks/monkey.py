"""Click through every page at random, on runs of every kind and with mangled links."""

import argparse
import random
from collections.abc import Iterator, Sequence
from typing import Any
from unittest.mock import patch

import psutil
from common import workspace
from streamlit.proto.ButtonGroup_pb2 import ButtonGroup
from streamlit.testing.v1 import AppTest

import umwe
from umwe.data.bundled import APP, LANGUAGES
from umwe.runs.finding import DEMO, demo_run
from umwe.ui.common import rights
from umwe.ui.common import runs as run_list
from umwe.ui.common.frame import PAGES

TEXTS = [
    "agua",
    "casa",
    "",
    "</s> **x** $a$ =1+1",
    "\0",
    "-1",
    "1e999",
    "nan",
    "../..",
    "~nobody",
    "de-en haus",
    "x" * 3000,
    "all|es|demo",
]
KEYS = [
    "run", "runs", "from", "to", "word", "finish", "section", "error", "find", "words", "languages",
    "lesson", "beside_map", "colour", "cause", "review", "k", "first", "seed", "dictionaries",
    "have", "step", "align", "replace",
]  # fmt: skip
KINDS = [
    "selectbox",
    "multiselect",
    "radio",
    "button_group",
    "toggle",
    "checkbox",
    "slider",
    "number_input",
    "text_input",
    "text_area",
    "button",
]
# These would start long jobs, reach the network or remove the runs that are being tested.
AVOIDED = (
    "Train",
    "Retrain",
    "Try again",
    "Resume",
    "Stop",
    "Download",
    "Import",
    "Export",
    "Align",
    "Or add",
    "Remove",
    "Save the name",
)
VALUES = [
    *LANGUAGES,
    "mat",
    "spelling",
    "translations",
    "category",
    "bin",
    "matrices",
    "workbook",
    "list",
    "result",
    "language",
    "p5",
    "only B",
]


def wander(runs: Sequence[str], steps: int, seed: int) -> Iterator[str]:
    """Yields what it did at each step, and raises if the page did."""
    chance = random.Random(seed)
    # Scoring the demo runs under every rule and finish would take most of the time.
    with (
        patch.object(rights.st, "get_option", lambda name: "127.0.0.1"),
        patch.object(run_list, "demo_runs", lambda: [demo_run(DEMO)]),
    ):
        for step in range(steps):
            if step % 8 == 0:
                page = list(PAGES)[step // 8 % len(PAGES)]
                app = AppTest.from_file(str(APP / PAGES[page]), default_timeout=90)
                query = {
                    key: chance.choice(TEXTS)
                    for key in chance.sample(KEYS, chance.choice([0, 0, 2, 9]))
                }
                app.query_params.update({"run": chance.choice(runs)} | query)
                done = f"opened {page} with {app.query_params}"
            else:
                done = _touch(app, chance)
            app.run()
            assert not app.exception, (
                f"{done}: {app.exception[0].value}\n{''.join(app.exception[0].stack_trace)}"
            )
            yield done


def _touch(app: AppTest, chance: random.Random) -> str:
    found: list[tuple[str, Any]] = [(kind, widget) for kind in KINDS for widget in app.get(kind)]
    found = [
        (kind, w)
        for kind, w in found
        if not w.disabled and not (kind == "button" and w.label.startswith(AVOIDED))
    ]
    if not found:
        return "looked"
    kind, widget = chance.choices(found, [5 if kind == "button_group" else 1 for kind, _ in found])[
        0
    ]
    if kind == "button":
        widget.click()
    elif kind in ("toggle", "checkbox"):
        widget.set_value(not widget.value)
    elif kind.startswith("text"):
        widget.set_value(chance.choice(TEXTS))
    elif kind in ("slider", "number_input"):
        low, high = max(widget.min or 0, 0), min(widget.max or 2000, 2000)
        widget.set_value(type(widget.value)(chance.choice([low, high, chance.uniform(low, high)])))
    elif kind == "multiselect":
        widget.set_value(chance.sample(widget.value, chance.randint(0, len(widget.value))))
    elif widget.options:
        label = chance.choice(widget.options)
        # AppTest knows an option only by its label, so the value behind it is looked for.
        value = next((x for x in (*VALUES, label) if _formats_as(widget, x, label)), None)
        if value is not None:
            takes_many = (
                kind == "button_group" and widget.proto.click_mode == ButtonGroup.MULTI_SELECT
            )
            widget.set_value([value] if takes_many else value)
    return f"{kind} {widget.label} = {str(widget.value)[:50]}"


def _formats_as(widget: Any, value: str, label: str) -> bool:
    try:
        return bool(widget.format_func(value) == label)
    except KeyError:
        return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with workspace() as home:
        good = umwe.train(["es", "pt", "it"], max_vocab=2000, start="identical")
        pivot = umwe.train(["es", "pt", "it"], max_vocab=2000, start="identical", method="pivot")
        failed = umwe.train(["en", "de"], max_vocab=2000, rescue=False, settings={"steps": 1})
        imported = umwe.import_run(good.export(home / "exported"))
        running = umwe.train(
            ["es", "pt"], max_vocab=1000, settings={"steps": 10**7, "early_stop": False}, wait=False
        )
        try:
            names = [run.name for run in (good, pivot, failed, imported, running)]
            for step, _ in enumerate(wander(names, args.steps, args.seed), 1):
                if step % 100 == 0:
                    print(
                        f"step {step}: {psutil.Process().memory_info().rss / 1e9:.2f} GB",
                        flush=True,
                    )
        finally:
            running.stop()


if __name__ == "__main__":
    main()
