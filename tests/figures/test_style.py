"""The languages' colours, and the training curves as plain figures."""

from itertools import combinations

import numpy as np
import pytest

from umwe.data.bundled import LANGUAGES
from umwe.figures.style import colour
from umwe.figures.training import AGREEMENT, History, chart_lines, curve_figure
from umwe.runs.record import Event

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
VISIONS = {
    "normal": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def as_seen(code, vision):
    """Return a colour's CIELAB coordinates, as someone with this vision sees it."""
    rgb = np.array(list(bytes.fromhex(code[1:]))) / 255
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    x, y, z = np.cbrt(TO_XYZ @ np.clip(np.array(vision) @ linear, 0, 1) / TO_XYZ.sum(1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISIONS)
def test_the_bundled_languages_can_be_told_apart(vision):
    seen = [as_seen(colour(language), VISIONS[vision]) for language in LANGUAGES]
    # The closest two of Okabe and Ito's eight colours are 16 apart by this measure.
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 18


def test_a_languages_line_is_the_mean_of_its_pairs_in_its_own_colour():
    values = {"agreement": {"en-de": 0.2, "en-fr": 0.4, "de-fr": 0.8}}
    event = Event(phase="mat", seconds=1, progress=0.1, step=50, values=values)
    history = History(["en", "de", "fr"], [event])
    lines = {line.name: line for line in chart_lines(AGREEMENT, history)}
    assert [lines[name].y[0] for name in history.languages] == pytest.approx([0.3, 0.5, 0.6])
    assert lines["de"].colour == colour("de")
    drawn = curve_figure(AGREEMENT, {"one": history, "<b>other": history})
    assert [trace.line.dash for trace in drawn.data] == ["solid"] * 3 + ["dot"] * 3
    assert drawn.data[-1].meta.startswith("&lt;b&gt;other")
