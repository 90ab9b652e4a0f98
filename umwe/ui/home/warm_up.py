"""Computes what Home first shows, so that it is ready when the first browser connects."""

from umwe.analysis.view import View
from umwe.runs.finding import DEMO, demo_runs
from umwe.ui.common.selection import WORLD, example_word
from umwe.ui.home.picture import picture
from umwe.ui.home.translations import best_translations


def warm_up_home() -> None:
    """Fill the caches with the example word's translations and with the picture."""
    demos = {run.name: run for run in demo_runs()}
    view = View(demos.get(WORLD, demos[DEMO]))
    source = view.languages[0]
    word = view.spelling(source)(example_word(view, source))
    best = best_translations(view, word, source, "csls")
    picture(view, {source: word} | {name: found["translation"] for name, found in best.items()})
