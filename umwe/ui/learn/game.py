"""Lesson 2: adversarial training (Algorithm 1) finds the turn with no word pairs."""

from typing import Any

import numpy as np

from umwe.analysis.lessons.game import ARROW_EVERY, REACH, RecordedGame, read_game
from umwe.core.choices import Pair
from umwe.data.languages import language_name
from umwe.ui.learn.lesson import Lesson, describe_language, rounded

LONGEST_ARROW = 0.7


def lesson(pair: Pair) -> Lesson:
    """Build the lesson from the pair's recorded training."""
    game = read_game(pair)
    source, target = map(language_name, pair)
    off = game.degrees_off()
    # Arrows are drawn by the root of their length, so that the first and the last can be seen too.
    lengths = np.linalg.norm(game.arrows, axis=2, keepdims=True)
    arrows = LONGEST_ARROW * game.arrows / np.sqrt(np.maximum(lengths, 1e-6))
    steps = [
        {"field": rounded(100 * field, 0), "arrows": rounded(of_step), "loss": float(loss)}
        for field, of_step, loss in zip(game.fields, arrows, game.losses[:, 0])
    ]
    return Lesson(
        title="Two players find the turn with no dictionary",
        opening=(
            f"A **discriminator** is a small neural network that learns to tell real {target} "
            f"words from turned {source} ones, by their position alone. The map learns to fool it. "
            "This contest is **adversarial training**. Press Play, or Step through it line by line."
        ),
        script="game.js",
        data={
            "source": describe_language(pair[0], words=game.topics[0], points=rounded(game.source)),
            "target": describe_language(pair[1], words=game.topics[1], points=rounded(game.target)),
            "steps": steps,
            "frames": _frames(game),
            "lines": _algorithm(source),
            "reach": REACH,
            "arrowEvery": ARROW_EVERY,
            "note": (
                f"A recording of umwe's trainer on words of three topics, laid on a plane and set "
                f"{off[0]}° apart. A loss of 0.69 means that the discriminator can only guess."
            ),
        },
        takeaway=(
            "**To fool the discriminator, the map must lay one cloud on the other.** "
            f"Here it goes from {off[0]}° off to {off[-1]}°. With whole vectors it ends rougher."
        ),
    )


def _algorithm(source: str) -> list[dict[str, str]]:
    """Word the lines of Algorithm 1 for one pair. Words are rows, as in the trainer."""
    return [
        {
            "text": "The discriminator D learns to say 1 for a real word y, and 0 for a word x "
            "turned by the map M. Its loss measures how wrong it is.",
            "formula": "loss = − log D(y) − log (1 − D(xM))",
        },
        {
            "text": f"Each {source} word gets an arrow, the gradient, towards looking more real.",
            "formula": "∇ log D(xM)",
        },
        {"text": "The map moves a little, so that the words follow their arrows."},
        {
            "text": "The map is pulled back to a pure turn, so it cannot squash the cloud.",
            "formula": "M ← (1 + β) M − β M Mᵀ M",
        },
    ]


def _frames(game: RecordedGame) -> list[dict[str, Any]]:
    """List one frame for each line of each step, with the map as that line leaves it."""
    off, frames = game.degrees_off(), []
    for step, nudged in enumerate(game.nudged):
        before, after = game.maps[step : step + 2]
        for line, matrix in enumerate([before, before, nudged, after]):
            frames.append(
                {
                    "step": step,
                    "line": line,
                    "map": rounded(matrix),
                    "off": off[step if matrix is before else step + 1],
                    "caption": f"Step {step + 1}, line {line + 1}",
                }
            )
    return frames
