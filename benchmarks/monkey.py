"""Clicks through every page at random, on runs of every kind and with mangled links.

Each seed is a walk of its own, so a long walk can be made in pieces. It works the widgets that
Streamlit draws; the maps, the review desk and the lessons' figures have browser tests instead.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import chdir
from typing import Any
from unittest.mock import patch

import psutil
from common import workspace
from streamlit.proto.ButtonGroup_pb2 import ButtonGroup
from streamlit.testing.v1 import AppTest

import umwe
from umwe.data.bundled import APP
from umwe.runs.finding import DEMO, demo_run
from umwe.ui.common import choices, rights
from umwe.ui.common import runs as run_list
from umwe.ui.common.frame import PAGES

STEPS_ON_A_PAGE = 8
VISITORS_SHARE = 0.2
TEXTS = [
    "agua", "casa", "casa grande", "", "</s> **x** $a$ =1+1", "\0", "-1", "1e999", "nan", "../..",
    "~nobody", "de-en haus", "es-pt", "x" * 3000, "all|es|demo",
]  # fmt: skip
# What a link may hold, on any page.
KEYS = [
    *choices.SELECTION_KEYS, "section", "runs", "stages", "b", "pair", "outcome", "table",
    "measure", "similarity", "error", "words", "region", "cause", "review", "order", "reader",
    "seed", "with", "containing", "find", "beside", "beside_map", "colour", "lesson", "list",
    "k", "first", "start", "languages", "overlay", "have", "step", "align", "replace",
    "download", "format", "rows",
]  # fmt: skip
UPLOADS = {
    "es-pt.txt": "agua água\ncasa casa\n".encode(),
    "sheet.csv": b"Spanish;Portuguese;note\nagua;=1+1;x\n<b>;**y**;\n",
    "es-pt-rated.txt": b"agua\tcasa\t1\ncasa\tcasa\t4\nmar\tcasa\t0.5\n",
    "sentences.tsv": "El agua.\tA água.\nLa casa.\tA casa.\n".encode(),
    "few.vec": b"2 3\nagua 1 0 0\ncasa 0 1 0\n",
    "empty.txt": b"",
    "noise.zip": bytes(range(256)),
}
# The keys of the panels that draw nothing until they are opened.
FOLDED = [
    "choose-runs", "open", "within", "save-accuracy", "save-pairs", "save-frequency", "save-causes",
    "save-groups", "save-atlas",
]  # fmt: skip
# How likely each kind of widget is to be picked.
WEIGHTS = {"button_group": 4, "file_uploader": 4} | dict.fromkeys(
    ["selectbox", "multiselect", "radio", "toggle", "checkbox", "slider", "number_input",
     "text_input", "text_area", "button"], 2,
)  # fmt: skip
# These would start long jobs, reach the network or remove the runs that are being tested.
AVOIDED = (
    "Train", "Retrain", "Try a", "Start from", "Resume", "Stop", "Download", "Import", "Export",
    "Align", "Or add", "Remove", "Save the name",
)  # fmt: skip


def wander(runs: Sequence[str], steps: int, seed: int) -> Iterator[str]:
    """Yield the page and the section that each step led to, and raise if the page did."""
    chance, draw = random.Random(seed), choices._draw
    options: dict[str, Sequence[str]] = {}

    # AppTest knows an option only by its label, so the values are noted as the page offers them.
    def draw_and_note(widget: Any, key: str, as_text: Any, *arguments: Any, **more: Any) -> Any:
        if arguments[1:] and isinstance(arguments[1], list | tuple):
            options[key] = arguments[1]
        return draw(widget, key, as_text, *arguments, **more)

    with (
        patch.object(rights.st, "get_option") as address,
        patch.object(choices, "_draw", draw_and_note),
        # Scoring the demo runs under every rule and last step would take most of the time.
        patch.object(run_list, "demo_runs", lambda: [demo_run(DEMO)]),
    ):
        for step in range(steps):
            if step % STEPS_ON_A_PAGE == 0:
                page = list(PAGES)[step // STEPS_ON_A_PAGE % len(PAGES)]
                is_visitor = chance.random() < VISITORS_SHARE
                address.return_value = "0.0.0.0" if is_visitor else "127.0.0.1"
                app = _by_a_link(page, chance.choice(runs), chance)
                done = [f"opened {page} with {app.query_params}, as a visitor: {is_visitor}"]
            elif step % STEPS_ON_A_PAGE == 1 and (rows := _section_rows(app)):
                rows[0].set_value(chance.choice(options[rows[0].key]))
                done.append(f"went to {rows[0].value}")
            else:
                done.append(_touch(app, options, chance))
            app.run()
            assert not app.exception, "\n".join(
                [*done, app.exception[0].value, *app.exception[0].stack_trace]
            )
            yield ": ".join([page, *(row.value for row in _section_rows(app))])


def _section_rows(app: AppTest) -> list[Any]:
    return [row for row in app.button_group if row.key in ("section", "lesson")]


def _by_a_link(page: str, run: str, chance: random.Random) -> AppTest:
    app = AppTest.from_file(str(APP / PAGES[page]), default_timeout=90)
    mangled = chance.sample(KEYS, chance.choice([0, 0, 2, 15]))
    app.query_params.update({"run": run} | {key: chance.choice(TEXTS) for key in mangled})
    return app


def _touch(app: AppTest, options: dict[str, Sequence[str]], chance: random.Random) -> str:
    """Work one widget, with some folded panels open, and say what was done."""
    for key in chance.sample(FOLDED, 2):
        app.session_state[key] = True
    drawn: list[tuple[str, Any]] = [(kind, x) for kind in WEIGHTS for x in app.get(kind)]
    found = [
        (kind, widget)
        for kind, widget in drawn
        if not widget.disabled and not (kind == "button" and widget.label.startswith(AVOIDED))
    ]
    # The header's widgets are on every page, and would take most of the steps.
    weights = [1 if x.key in choices.SELECTION_KEYS else WEIGHTS[kind] for kind, x in found]
    [(kind, widget)] = chance.choices(found, weights)
    if kind == "file_uploader":
        name = chance.choice(list(UPLOADS))
        widget.upload(name, UPLOADS[name])
        return f"uploaded {name}"
    if kind == "button":
        widget.click()
    elif kind in ("toggle", "checkbox"):
        widget.set_value(not widget.value)
    elif kind.startswith("text"):
        widget.set_value(chance.choice(TEXTS))
    elif kind in ("slider", "number_input"):
        low, high = max(widget.min or 0, 0), min(widget.max or 2000, 2000)
        widget.set_value(type(widget.value)(chance.choice([low, high, chance.uniform(low, high)])))
    elif values := options.get(widget.key):
        takes_many = kind == "multiselect" or (
            kind == "button_group" and widget.proto.click_mode == ButtonGroup.MULTI_SELECT
        )
        some = chance.sample(values, chance.randint(0, min(len(values), 3)))
        widget.set_value(some if takes_many else chance.choice(values))
    elif kind == "selectbox" and widget.options:
        widget.select_index(chance.randrange(len(widget.options)))
    return f"{kind} {widget.label} = {str(widget.value)[:50]}"


def main() -> None:
    """Make runs of every kind in an empty workspace, and wander among them."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with workspace() as home:
        good = umwe.train(["es", "pt", "it"], max_vocab=2000, start="identical")
        pivot = umwe.train(["es", "pt", "it"], max_vocab=2000, start="identical", method="pivot")
        failed = umwe.train(["en", "de"], max_vocab=2000, rescue=False, settings={"steps": 1})
        imported = umwe.import_run(good.export(home / "exported"))
        good.share()
        running = umwe.train(
            ["es", "pt"], max_vocab=1000, settings={"steps": 10**7, "early_stop": False}, wait=False
        )
        names = [run.name for run in (good, pivot, failed, imported, running)]
        # Typed paths such as "../.." must lead only into the workspace.
        (inside := home / "typed" / "paths" / "start").mkdir(parents=True)
        try:
            with chdir(inside):
                visits = Counter(wander(names, args.steps, args.seed))
        finally:
            running.stop()
    print(*(f"{count:4} {place}" for place, count in sorted(visits.items())), sep="\n")
    print(f"{visits.total()} steps, {psutil.Process().memory_info().rss / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
