"""Remake the README's picture: the demo's replay, photographed at each of its checkpoints.

python scripts/record_replay.py [URL of a running app]
"""

import io
import shutil
import sys

from PIL import Image
from playwright.sync_api import sync_playwright

from umwe.data.bundled import APP

SHOW_FRAME = """(plot, step) => Plotly.animate(
    plot, [String(step)], {mode: "immediate", frame: {duration: 0}, transition: {duration: 0}})"""


def main() -> None:
    """Photograph each frame in a browser, and save them as docs/replay.gif."""
    url = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8501"
    frames = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 1500})
        page.goto(f"{url}/Space")
        plot = page.locator(".st-key-replay .js-plotly-plot")
        plot.locator(".slider-container").wait_for(state="attached")
        page.wait_for_timeout(2000)
        for step in range(plot.evaluate("plot => plot.layout.sliders[0].steps.length")):
            plot.evaluate(SHOW_FRAME, step)
            page.wait_for_timeout(400)
            frames.append(Image.open(io.BytesIO(plot.screenshot())).convert("RGB"))
    pauses = [1200, *[600] * (len(frames) - 2), 2500]  # In milliseconds.
    frames[0].save(
        APP / "docs/replay.gif", save_all=True, append_images=frames[1:], duration=pauses, loop=0
    )


if __name__ == "__main__":
    main()
