"""Remake the README's picture: Home's replay, photographed at and between its checkpoints.

python scripts/record_replay.py [URL of a running app]
"""

import io
import shutil
import sys

from PIL import Image
from playwright.sync_api import sync_playwright

from umwe.data.bundled import APP

SEEK = """(timeline, position) => {
    timeline.value = position;
    timeline.dispatchEvent(new Event("input"));
}"""
PICTURES_PER_CHECKPOINT = 3


def main() -> None:
    """Photograph each frame in a browser, and save them as docs/replay.gif."""
    url = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8501"
    frames = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 720}, reduced_motion="reduce")
        page.goto(url)
        timeline = page.get_by_role("slider", name="Moment of training")
        page.get_by_role("button", name="Replay").wait_for()
        for step in range(PICTURES_PER_CHECKPOINT * int(timeline.get_attribute("max") or 0) + 1):
            timeline.evaluate(SEEK, step / PICTURES_PER_CHECKPOINT)
            picture = page.locator(".st-key-home").screenshot()
            frames.append(Image.open(io.BytesIO(picture)).convert("RGB").quantize(96))
    pauses = [1200, *[180] * (len(frames) - 2), 3000]  # In milliseconds.
    frames[0].save(
        APP / "docs/replay.gif", save_all=True, append_images=frames[1:], duration=pauses, loop=0
    )


if __name__ == "__main__":
    main()
