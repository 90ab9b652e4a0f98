"""Lesson 3: refinement (Algorithm 2) grows a few word pairs into many."""

from umwe.analysis.lessons.refinement import AXES, FIRST_PAIRS, FREQUENT_WORDS, ROUNDS, refine
from umwe.analysis.view import View
from umwe.core.choices import Pair
from umwe.runs.finding import DEMO, demo_run
from umwe.ui.learn.lesson import Lesson, describe_language

ALGORITHM = [
    {"text": "Fit the map to the pairs, with Procrustes from lesson 1."},
    {"text": "Turn all the words, and find each one's nearest word in the other language."},
    {"text": "Keep the words that pick each other. They are the next round's pairs."},
]


def lesson(pair: Pair) -> Lesson:
    """Build the lesson by refining from a few of the demo's first pairs."""
    found = refine(View(demo_run(DEMO)), pair)
    # The figure opens on the smallest start that does nearly as well as any.
    best = max(course.confirmed[-1] for course in found.courses)
    first = next(n for n, course in enumerate(found.courses) if course.confirmed[-1] >= 0.9 * best)
    course = found.courses[first]
    return Lesson(
        title="A few word pairs grow into hundreds",
        opening=(
            "Adversarial training leaves a rough map. But two words that are each other's nearest "
            "are often translations, and can stand in for a dictionary. **Refinement** fits a "
            "better map to them, which finds more pairs. Press Play, then try fewer pairs."
        ),
        script="refinement.js",
        data={
            "source": describe_language(pair[0]),
            "target": describe_language(pair[1]),
            "watched": found.watched,
            "courses": [each._asdict() for each in found.courses],
            "first": first,
            "captions": [f"Round {number + 1} of {ROUNDS}" for number in range(ROUNDS)],
            "lines": ALGORITHM,
            "note": (
                "The first pairs are drawn at random from those that adversarial training found. "
                "A dictionary only marks the results (✓), and misses some right ones. "
                f"This small version keeps to the {FREQUENT_WORDS:,} most frequent words, in "
                f"{AXES} dimensions."
            ),
        },
        takeaway=(
            "**Right pairs agree on one turn, and wrong ones cancel out.** "
            f"Here {FIRST_PAIRS[first]} pairs become {course.pairs[-1]:,}, of which the dictionary "
            f"confirms {course.confirmed[-1]:,}."
        ),
    )
