"""Lesson 4: hubs win translations that are not theirs, and CSLS takes them back."""

from umwe.analysis.lessons.hubs import find_hubs
from umwe.analysis.view import View
from umwe.core.choices import Pair
from umwe.data.languages import language_name
from umwe.runs.finding import DEMO, demo_run
from umwe.ui.learn.lesson import Lesson, describe_language, rounded


def lesson(pair: Pair) -> Lesson:
    """Build the lesson from the demo's maps before refinement, which is where hubs do most harm."""
    found = find_hubs(View(demo_run(DEMO), "mat"), pair)
    source, target = map(language_name, pair)
    hubs = [
        hub._asdict() | {"right": hub.right.tolist(), "scores": rounded(hub.scores, 4)}
        for hub in found.hubs
    ]
    return Lesson(
        title="The nearest word is not always the translation",
        opening=(
            "Nearness is measured by the **cosine**, which is 1 when two vectors point the same "
            "way. A **hub** is a word in a crowded place, and so the nearest to many: all these "
            f"{source} words pick the same {target} one. Slide the penalty up to make it pay for "
            "the crowd."
        ),
        script="hub.js",
        data={
            "source": describe_language(pair[0]),
            "target": describe_language(pair[1]),
            "hubs": hubs,
            "rule": (
                f"Each {target} word's full penalty is half its mean cosine to its ten nearest "
                f"{source} words. This rule is called CSLS: cross-domain similarity local scaling."
            ),
            "note": (
                "Real scores under the rough map that adversarial training leaves; the layout is a "
                "diagram. ✓ marks what a dictionary confirms. umwe finds all its pairs by CSLS."
            ),
        },
        takeaway=(
            "**CSLS makes a word pay for being near everything.** "
            f"Before refinement, the nearest word is right for {found.cosine_accuracy:.1f}% of "
            f"{found.words:,} words, and CSLS for {found.csls_accuracy:.1f}%."
        ),
    )
