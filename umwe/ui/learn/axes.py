"""Lesson 7: English and Chinese share no letter, but their vectors have the same axes."""

from umwe.analysis.lessons.axes import PAIR, STRONG_WORDS, read_axes
from umwe.ui.learn.lesson import Lesson, describe_language

SHOWN_AXES = 18
METHOD = [
    {"text": "Find each language's axes on its own, by independent component analysis (ICA)."},
    {
        "text": "Match axes that behave alike: how frequent their words are, how sharply those "
        "stand out, and which other axes they lie near."
    },
    {
        "text": "One matching is mostly wrong, so many vote for a turn. Refinement, as in "
        "lesson 3, does the rest."
    },
]


def lesson() -> Lesson:
    """Build the lesson from the recorded axes."""
    axes = read_axes()
    confirmed = sum(any(axis.confirmed) for axis in axes)
    return Lesson(
        title="Chinese aligns with English without one shared letter",
        opening=(
            "Between distant languages adversarial training often fails, so umwe has a fallback. "
            "Every cloud of words has spikes, or **axes**: directions along which one kind of word "
            "stands out. Many of them recur in other languages. Pick one to see its words."
        ),
        script="axes.js",
        data={
            "source": describe_language(PAIR[0]),
            "target": describe_language(PAIR[1]),
            "axes": [axis._asdict() for axis in axes[:SHOWN_AXES]],
            "lines": METHOD,
            "strong": STRONG_WORDS,
            "note": (
                f"A finished run pairs up {len(axes)} axes; the buttons show its closest pairs. "
                "The grey meanings come from a dictionary that the run never saw; "
                "Chinese words that it lacks are skipped."
            ),
        },
        takeaway=(
            "**People talk about the same things, whatever their script.** "
            f"In {confirmed} of all {len(axes)} pairs of axes, the dictionary finds translations "
            "among the strongest words."
        ),
    )
