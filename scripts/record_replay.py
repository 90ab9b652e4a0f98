"""Remake the README's picture: Home's replay at and between its checkpoints, and then the atlas.

python scripts/record_replay.py [URL of a running app]
"""

import io
import shutil
import sys
from collections.abc import Iterator

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from umwe.data.bundled import APP

SEEK = """(timeline, position) => {
    timeline.value = position;
    timeline.dispatchEvent(new Event("input"));
}"""
REPLAY_PICTURES, COLOURS, MOST_BYTES = 14, 64, 600_000
WIDTH = 960


def scenes(page: Page) -> Iterator[int]:
    """Bring the page to each picture in turn, and yield how many milliseconds it is shown."""
    timeline = page.get_by_role("slider", name="Moment of training")
    page.get_by_role("button", name="Replay").wait_for()
    wait_until_drawn(page)
    last = int(timeline.get_attribute("max") or 0)
    for step in range(REPLAY_PICTURES + 1):
        timeline.evaluate(SEEK, last * step / REPLAY_PICTURES)
        yield {0: 1200, REPLAY_PICTURES: 2200}.get(step, 300)

    page.get_by_role("link", name="Watch it form").click()  # It keeps Home's run.
    page.get_by_role("radio", name="Topics").click()
    page.get_by_text("Similar meanings lie together").wait_for()
    wait_until_drawn(page)
    yield 2800
    page.get_by_role("combobox", name="Find a word").fill("music")
    page.keyboard.press("Enter")
    expect(page.locator("[data-language=en]")).to_contain_text("music")
    wait_until_drawn(page)
    yield 3500


def wait_until_drawn(page: Page) -> None:
    """Wait until the page's script has ended, and the browser has caught up."""
    page.mouse.move(0, 0)
    page.locator("[data-test-script-state=notRunning]").wait_for()
    page.wait_for_timeout(3000)


def main() -> None:
    """Photograph each scene in a browser, and save them as docs/replay.gif."""
    url = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8501"
    frames, pauses = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(
            viewport={"width": 1280, "height": 720},
            device_scale_factor=WIDTH / 1280,
            reduced_motion="reduce",
        )
        page.set_default_timeout(180_000)
        expect.set_options(timeout=180_000)
        page.goto(url)
        for pause in scenes(page):
            frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
            pauses.append(pause)

    # The replay's pictures share a palette, so that only what moves is stored again.
    replay, stills = frames[: REPLAY_PICTURES + 1], frames[REPLAY_PICTURES + 1 :]
    palette = replay[0].quantize(COLOURS, Image.Quantize.FASTOCTREE)
    first, *others = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in replay]
    others += [still.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2) for still in stills]
    gif = io.BytesIO()
    first.save(gif, "GIF", save_all=True, append_images=others, duration=pauses, loop=0)
    if gif.tell() > MOST_BYTES:
        sys.exit(f"The picture would be {gif.tell():,} bytes, over {MOST_BYTES:,}.")
    (APP / "docs/replay.gif").write_bytes(gif.getvalue())


if __name__ == "__main__":
    main()
