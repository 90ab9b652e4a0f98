"""Lesson 5: three ways to join many languages, and what each costs in maps and in errors."""

from typing import Any

from umwe.analysis.lessons.routes import compare_routes, demo_views, pair_with_a_detour
from umwe.core.choices import Method, Pair
from umwe.core.settings.methods import METHODS, systems_of
from umwe.data.bundled import LANGUAGES, PAPER_LANGUAGES
from umwe.data.languages import language_name
from umwe.figures.style import colour
from umwe.ui.learn.lesson import Lesson

# The bundled languages, and a few more for the diagram alone.
DRAWN_LANGUAGES = [*LANGUAGES, "nl", "pl", "ru", "ko"]
FEWEST_LANGUAGES = 3
WAYS: dict[Method, tuple[str, str]] = {
    "direct": ("Direct", "A map from each language to each other one."),
    "pivot": ("Pivot", "Maps to and from English. Other pairs go through it."),
    "mat-mpsr": ("Joint", "One map each, used both ways. English needs none."),
}


def lesson(pair: Pair) -> Lesson:
    """Build the lesson from the demo and its pivot and direct baselines."""
    detoured = pair_with_a_detour(PAPER_LANGUAGES, pair)
    routes = compare_routes(demo_views(), detoured)
    source, target = map(language_name, detoured)
    joint, pivot, direct = (routes.accuracies[name] for name in ("mat-mpsr", "pivot", "direct"))
    why = "" if detoured == pair else "A pair with English has no detour, so this is another. "
    return Lesson(
        title="One shared space needs the fewest maps",
        opening=(
            "So far there were two languages. For more, you can map each pair **directly**, or go "
            "through one **pivot** language. umwe trains them **jointly**: all are turned into one "
            "shared space, and each learns from all the others. Slide to add languages."
        ),
        script="routes.js",
        data={
            "languages": [
                {"code": code, "colour": colour(code, DRAWN_LANGUAGES)} for code in DRAWN_LANGUAGES
            ],
            "fewest": FEWEST_LANGUAGES,
            "first": len(PAPER_LANGUAGES),
            "methods": [_describe_method(method) for method in WAYS],
            "title": f"Lost on the way from {source} to {target}",
            "path": [detoured[0], PAPER_LANGUAGES[0], detoured[1]],
            "detours": [detour._asdict() for detour in routes.detours],
            "note": (
                f"{why}Each hop can go wrong, and the second sees only the English word, not what "
                "was meant by it. ✓ and ✗ are the dictionary's."
            ),
        },
        takeaway=(
            "**Joint training needs one map a language, and no detour.** "
            f"From {source} to {target} it gets {joint:.1f}% of the test words right, direct maps "
            f"{direct:.1f}%, and the pivot {pivot:.1f}%."
        ),
    )


def _describe_method(method: Method) -> dict[str, Any]:
    """Describe a method with its maps, as (from, to) places, for each number of languages."""
    entry, (label, how) = METHODS[method], WAYS[method]
    maps = []
    for count in range(FEWEST_LANGUAGES, len(DRAWN_LANGUAGES) + 1):
        systems = systems_of(entry.topology, DRAWN_LANGUAGES[:count])
        # In a system, the first language stays as it is, and each of the others has a map.
        pairs = [(first, other) for first, *others in systems for other in others]
        maps.append([[DRAWN_LANGUAGES.index(code) for code in pair] for pair in pairs])
    style = {"label": label, "how": how, "colour": entry.colour, "topology": entry.topology}
    return style | {"maps": maps}
