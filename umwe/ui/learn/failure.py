"""Lesson 6: the losses of a failed run look as healthy as those of one that aligned."""

from typing import Any

import numpy as np

from umwe.analysis.projection.replay import replay
from umwe.data.bundled import LESSONS
from umwe.data.dictionaries.collection import Gold
from umwe.figures.training import LOSSES, History
from umwe.runs.finding import DEMO, demo_run
from umwe.runs.folder import RunFolder
from umwe.runs.status import not_aligned
from umwe.ui.common.text import number_word
from umwe.ui.components.map import replay_map
from umwe.ui.learn.lesson import Lesson, rounded
from umwe.ui.train.stage import encode_chart

# The timeline's stops, in percent of a run's adversarial training. One more follows refinement.
PERCENTS = np.arange(0, 101, 10)


def lesson() -> Lesson:
    """Build the lesson from the demo, and from a run on the same vectors that was cut short."""
    runs = {"run A": demo_run(DEMO), "run B": RunFolder(LESSONS / "cut-short")}
    return Lesson(
        title="A healthy loss proves nothing",
        opening=(
            "Training can fail, and with no dictionary nothing says so. These are the two players' "
            "**losses** in two real runs of training on six languages. The lower a loss, the "
            "better that player is doing; at “chance” the discriminators only guess. Now vote."
        ),
        script="vote.js",
        data={
            "runs": [_describe_run(name, run) for name, run in runs.items()],
            "captions": [*(f"{percent}% of training" for percent in PERCENTS), "After refinement"],
        },
        takeaway=(
            "**A loss says who is winning, and not whether the right words met.** So umwe checks "
            "each language: do words that the map was not fitted to find closer partners than they "
            "do from a random start? That needs no dictionary."
        ),
    )


def _describe_run(name: str, run: RunFolder) -> dict[str, Any]:
    """Describe a run's losses, and the map and the verdict that the vote brings out."""
    record, found = run.record(), replay(run, Gold())
    assert found
    languages = list(record.inputs)
    losses = encode_chart(LOSSES, History(languages, run.events()), [])
    steps = losses["lines"][0]["x"][-1]
    # Steps are shown as percentages, since a run's length would give the answer away.
    for line in losses["lines"]:
        line["x"] = [100 * step / steps for step in line["x"]]
    losses |= {
        "title": f"Losses of {name}",
        "explanation": "",
        "axis": "% done:",
        "cursor": [*PERCENTS.tolist(), 100],
    }
    saved = [100 * (event.step or 0) / steps for event in found.events if event.phase == "mat"]
    moments = np.interp(PERCENTS, saved, range(len(saved)))
    failed = not_aligned(record)
    verdict = f"It trained for {steps:,} steps. Every language passes: its words (the dots) met."
    if failed:
        count = number_word(len(failed)).capitalize()
        verdict = f"It was cut short at step {steps:,}. {count} languages fail, and lie apart."
    return {
        "name": name,
        "losses": losses,
        "map": replay_map(found, run.name, record, start="last").encoded(),
        "moments": [*rounded(moments), len(found.events) - 1],
        "aligned": not failed,
        "verdict": verdict,
    }
