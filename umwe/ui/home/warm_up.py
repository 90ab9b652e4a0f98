"""Does Home's work ahead: what it first shows, and the groundwork for the next word."""

from functools import partial

from umwe.analysis.view import View
from umwe.runs.finding import DEMO, demo_runs
from umwe.ui.common.frame import meanwhile
from umwe.ui.common.selection import WORLD, example_word
from umwe.ui.home.picture import picture
from umwe.ui.home.translations import MOST_LANGUAGES, best_translations


def warm_up_home() -> None:
    """Fill the caches with the example word's translations and with the picture."""
    demos = {run.name: run for run in demo_runs()}
    view = View(demos.get(WORLD, demos[DEMO]))
    source = view.languages[0]
    word = view.spelling(source)(example_word(view, source))
    best = best_translations(view, word, source, "csls")
    picture(view, {source: word} | {name: found["translation"] for name, found in best.items()})


def prepare_for_typing(view: View, source: str) -> None:
    """While the user watches the picture, do the work that makes each further word quick."""
    targets = [language for language in view.languages if language != source][: MOST_LANGUAGES - 1]
    meanwhile(*(partial(view.prepare_pair, source, target) for target in targets))
