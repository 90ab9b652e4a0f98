"""Does Home's work ahead: what it first shows, and the groundwork for the next word."""

from functools import partial

from umwe.analysis.view import View
from umwe.runs.finding import DEMO, demo_runs
from umwe.ui.common.frame import meanwhile
from umwe.ui.common.selection import WORLD
from umwe.ui.common.words import example_word
from umwe.ui.home.picture import picture
from umwe.ui.home.translations import best_translations, targets_of


def warm_up_home() -> None:
    """Fill the caches for the demo that Home opens on, and for the first word typed there."""
    demos = {run.name: run for run in demo_runs()}
    view = View(demos.get(WORLD, demos[DEMO]))
    precompute_home(view)
    for target in targets_of(view, view.languages[0]):
        view.prepare_pair(view.languages[0], target)


def precompute_home(view: View) -> None:
    """Ask for a run's example word and its picture, as Home does."""
    source = view.languages[0]
    word = view.spelling(source)(example_word(view, source))
    best = best_translations(view, word, source, "csls")
    picture(view, {source: word} | {name: found["translation"] for name, found in best.items()})


def prepare_for_typing(view: View, source: str) -> None:
    """While the user watches the picture, do the work that makes each further word quick."""
    meanwhile(*(partial(view.prepare_pair, source, target) for target in targets_of(view, source)))
