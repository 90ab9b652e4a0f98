"""Home's picture: the languages flying together, with the typed word among them."""

from collections.abc import Mapping

from umwe.analysis.cache import in_memory
from umwe.analysis.projection.followed_words import follow_word
from umwe.analysis.projection.replay import Replay, replay
from umwe.analysis.view import View
from umwe.data.dictionaries.collection import Gold
from umwe.runs.finding import DEMO
from umwe.ui.common.choices import keep
from umwe.ui.common.frame import dead_end, link_to
from umwe.ui.common.selection import Selection
from umwe.ui.common.words import as_written
from umwe.ui.components.map import MapData, replay_map, show_map


def show_picture(selection: Selection, words: Mapping[str, str]) -> None:
    """Replay the run's checkpoints, and mark `words`, which has one word for some languages."""
    data = picture(selection.view, words)
    if data is None:
        with dead_end("This run kept no checkpoints, so there is no training to replay.", "replay"):
            link_to("Space", "See its finished map")
            link_to("Home", "Watch the demo instead", run=DEMO)
        return

    def translate_clicked(word: str, language: str) -> None:
        keep("from", language)
        keep("word", word)

    show_map("flight", data, translate_clicked)


def picture(view: View, words: Mapping[str, str]) -> MapData | None:
    """Build the map, or return None for a run with no replay. All but `words` is cached."""

    def build() -> tuple[Replay, MapData] | None:
        found = replay(view.folder, Gold())
        if found is None:
            return None
        return found, replay_map(found, view.folder.name, view.record, legend=False)

    built = in_memory(("home picture", view.key, view.folder.name), build, lambda _: 2**20)
    if built is None:
        return None
    found, data = built
    if found.languages[0] not in words or not view.folder.has_checkpoints:
        return data
    rows = {language: view.vocabulary(language).rows[word] for language, word in words.items()}
    shown = {language: as_written(view, word, language) for language, word in words.items()}
    return data.with_marked(shown, follow_word(view, found, rows))
