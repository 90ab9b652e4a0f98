"""The heading and the sentence that state what the atlas shows, in each of its modes."""

import numpy as np

from umwe.analysis.projection.error_map import errors_by_region
from umwe.analysis.projection.meanings import joined_languages
from umwe.ui.common.text import bold, list_languages, number_word
from umwe.ui.space.encoding import region_name
from umwe.ui.space.panes import ERRORS, LANGUAGES, TOPICS, Pane

TITLES = {
    TOPICS: "An atlas of meaning",
    LANGUAGES: "Do the languages mix?",
    ERRORS: "Where do translations fail?",
}


def finding(panes: list[Pane]) -> str:
    """Say in Markdown what one pane shows, or how two differ."""
    pane, *others = panes
    if any(each.atlas.is_draft for each in panes):
        return "A first sketch of the most frequent words, by PCA. The atlas is being laid out."
    if others:
        return _difference(pane, others[0])
    sentence = {TOPICS: _topics, LANGUAGES: _languages, ERRORS: _errors}[pane.mode]
    return sentence(pane)


def worst_regions(pane: Pane) -> dict[int, float]:
    """Return the share of wrong translations in each region that has a name, worst first."""
    shares = errors_by_region(pane.tests).to_dict()
    return {region: share for region, share in shares.items() if region_name(pane.atlas, region)}


def _failed(pane: Pane) -> list[str]:
    joined = joined_languages(pane.view)
    return [language for language in pane.view.languages if language not in joined]


def _topics(pane: Pane) -> str:
    failed, count = _failed(pane), pane.atlas.meanings.shape[1]
    dots = f"Each of the {count:,} dots is a frequent word"
    if len(failed) + 1 < len(pane.view.languages):
        dots += " and its translations"
    if failed:
        return f"{dots}. {bold(list_languages(failed))} did not align: see Languages."
    return f"{dots}. **Similar meanings lie together.**"


def _languages(pane: Pane) -> str:
    islands, failed = pane.atlas.islands, _failed(pane)
    words = f"{len(pane.atlas.places):,} words, each at its own place"
    mixed = f"**all {number_word(len(pane.view.languages))} languages are mixed**"
    if failed:
        apart = "an island" if len(failed) == 1 else "islands"
        return f"{words}. {bold(list_languages(failed))} did not align, which makes {apart}."
    if islands:
        return f"{words}: {_lie_apart(islands)}, although the run aligned."
    return f"{words}: {mixed}. One that failed would be an island."


def _lie_apart(islands: list[str]) -> str:
    return (
        f"{bold(list_languages(islands))} {'is an island' if len(islands) == 1 else 'are islands'}"
    )


def _errors(pane: Pane) -> str:
    among = " among frequent words" if pane.view.provisional() else ""
    overall = f"{pane.tests['wrong'].mean():.0%} of test translations{among} are wrong"
    regions = list(worst_regions(pane).items())
    if len(regions) < 2:
        return f"{overall}. There are too few to tell the regions apart."
    worst, best = (
        f"{share:.0%} around {bold(region_name(pane.atlas, region))}"
        for region, share in (regions[0], regions[-1])
    )
    return f"{overall}, from {best} to {worst}."


def _difference(first: Pane, second: Pane) -> str:
    if second.atlas.cloud.before:
        return (
            f"Before training, **{_count_islands(second)}**. After it, **{_count_islands(first)}**."
        )
    names = [bold(pane.title) for pane in (first, second)]
    if first.mode == second.mode == ERRORS:
        shares = [f"{pane.tests['wrong'].mean():.1%}" for pane in (first, second)]
        same = first.atlas.cloud.points.equals(second.atlas.cloud.points) and np.array_equal(
            first.tests["point"], second.tests["point"]
        )
        caveat = "" if same else " They were not tested on the same words."
        return f"{names[0]} gets {shares[0]} wrong, and {names[1]} {shares[1]}.{caveat}"
    if first.atlas.islands or second.atlas.islands:
        return f"In {names[0]}, {_count_islands(first)}. In {names[1]}, {_count_islands(second)}."
    return (
        "Both runs mix their languages. **Pick a word** to compare its translations, or see Errors."
    )


def _count_islands(pane: Pane) -> str:
    islands = pane.atlas.islands
    if len(islands) == len(pane.view.languages):
        return "every language is an island"
    return _lie_apart(islands).replace("**", "") if islands else "the languages are mixed"
