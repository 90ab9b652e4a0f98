"""Checks that umwe can be installed, and that an installed copy works offline.

    python scripts/check_installs.py platforms [--requirements FILE]
    python scripts/check_installs.py wheel git [--environment FOLDER]

`platforms` checks that the requirements have wheels for each system and Python, from their metadata
alone. (`pip download --platform` would not do: it picks dependencies for the machine that it runs
on, such as CUDA's for a Mac.)

`wheel` installs the wheel, and `git` the last commit by its git+file:// URL, into a new environment
that has only umwe's own dependencies. The installed copy then trains a run and serves the app, and
Chromium opens every page. Nothing may ask for any host but this machine. `--environment` keeps the
dependencies in a folder, for the next time.

It needs requirements-dev.txt, and exits with status 1 if a check fails.
"""

import argparse
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Route, expect, sync_playwright
from tenacity import Retrying, stop_after_delay, wait_fixed

CHECKOUT = Path(__file__).resolve().parents[1]
UV = [sys.executable, "-m", "uv"]
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
COMMANDS = [
    "train es pt --max-vocab 4000 --out my-run",
    "translate my-run agua --from es --to pt --details",
    "errors my-run --from es --to pt",
    "export my-run --from es --to pt --format workbook --words 100 --out lexicon",
]
# Each page, with something that only its own JavaScript draws. Data has none.
PAGES = {
    "": "[data-language=de] .word",
    "Train?run=my-run": ".watched li",
    "Translate": ".answer .word",
    "Errors": ".detail h2",
    "Space": ".pane canvas[aria-label]",
    **{f"Learn?lesson={number}": f".st-key-figure-{number} h2" for number in range(1, 8)},
    "Data": "h3:has-text('What do you have?')",
    "Compare?runs=demo-pivot": ".entry .value",
}
# Every Python process of the installed copy runs this first. It stops a request before it is sent.
LOOPBACK_ONLY = """
import os, sys

def refuse_other_hosts(event, arguments):
    host = None
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    if host not in (None, "localhost", "127.0.0.1", "::1"):
        with open(os.environ["REFUSED_HOSTS"], "a", encoding="utf-8") as file:
            print(host, file=file)
        raise OSError(f"{host} is not this machine")

sys.addaudithook(refuse_other_hosts)
"""


class Platform(NamedTuple):
    """A system to install on, and whether the README promises it."""

    name: str
    target: str
    """Its name in uv."""
    is_supported: bool = True
    macos: str = "14.0"


PLATFORMS = [
    Platform("Linux x86-64, glibc 2.28", "x86_64-manylinux_2_28"),
    Platform("Linux ARM, glibc 2.28", "aarch64-manylinux_2_28"),
    Platform("Windows x86-64", "x86_64-pc-windows-msvc"),
    Platform("Apple silicon, macOS 14", "aarch64-apple-darwin"),
    Platform("Apple silicon, macOS 15", "aarch64-apple-darwin", macos="15.0"),
    Platform("Apple silicon, macOS 13", "aarch64-apple-darwin", is_supported=False, macos="13.0"),
    Platform("Intel Mac, macOS 15", "x86_64-apple-darwin", is_supported=False, macos="15.0"),
    Platform("Windows ARM", "aarch64-pc-windows-msvc", is_supported=False),
]


def obstacle(requirements: Path, platform: Platform, python: str) -> str | None:
    """Return why the requirements cannot be installed, or None if they can."""
    command = [*UV, "pip", "compile", str(requirements), "--quiet"]
    command += ["--only-binary=:all:", "--no-python-downloads"]
    command += [f"--python-platform={platform.target}", f"--python-version={python}"]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": platform.macos}
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    return " ".join(done.stderr.split()) if done.returncode else None


def check_platforms(requirements: Path) -> None:
    """Print each platform's result, and stop if one that the README promises has failed."""
    failed = []
    for platform in PLATFORMS:
        obstacles = {python: obstacle(requirements, platform, python) for python in PYTHONS}
        cells = [f"{python} {'no ' if why else 'yes'}" for python, why in obstacles.items()]
        print(f"{platform.name:26}", *cells, sep="  ", flush=True)
        for reason in dict.fromkeys(filter(None, obstacles.values())):
            print(f"    {reason[:200]}")
        if platform.is_supported and any(obstacles.values()):
            failed.append(platform.name)
    if failed:
        sys.exit(f"The requirements do not install on: {'; '.join(failed)}.")


def install(source: str, environment: Path, scratch: Path) -> Path:
    """Install umwe from the "wheel" or from "git", and return the `umwe` command."""
    programs = environment / ("Scripts" if sys.platform == "win32" else "bin")
    if not environment.exists():  # uv fetches the dependencies many times faster than pip.
        run(*UV, "venv", "--seed", "--python", sys.executable, environment)
        run(*UV, "pip", "install", "--python", environment, "-r", CHECKOUT / "pyproject.toml")
    wanted: str | Path = f"git+{CHECKOUT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", scratch, CHECKOUT)
        wanted = next(scratch.glob("*.whl"))
    run(programs / "pip", "uninstall", "--yes", "umwe")
    run(programs / "pip", "install", wanted)
    return programs / "umwe"


def check_installed(umwe: Path, scratch: Path) -> None:
    """Use the commands and the app from an empty folder, with a new workspace and no network."""
    (scratch / "sitecustomize.py").write_text(LOOPBACK_ONLY, "utf-8")
    refused = scratch / "refused-hosts.txt"
    variables = os.environ | {
        "PYTHONPATH": str(scratch),
        "REFUSED_HOSTS": str(refused),
        "UMWE_HOME": str(scratch / "home"),
        "STREAMLIT_SERVER_HEADLESS": "true",
    }
    for command in COMMANDS:
        run(umwe, *command.split(), cwd=scratch, env=variables)
        print(f"  umwe {command}", flush=True)
    with serving(umwe, scratch, variables) as url:
        faults = browse(url, scratch / "my-run")
    if refused.exists():
        faults += [f"Python asked for {host}" for host in refused.read_text("utf-8").split()]
    if faults:
        sys.exit("\n".join(faults))


@contextmanager
def serving(umwe: Path, folder: Path, variables: dict[str, str]) -> Iterator[str]:
    """Run `umwe app` on a free port, and yield its URL once it listens."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
    command = [str(umwe), "app", "--port", str(address[1])]
    with subprocess.Popen(command, cwd=folder, env=variables, stdout=subprocess.DEVNULL) as server:
        try:
            patiently = Retrying(stop=stop_after_delay(60), wait=wait_fixed(0.2))
            patiently(socket.create_connection, address).close()
            yield f"http://127.0.0.1:{address[1]}"
        finally:
            server.terminate()


def browse(url: str, own_run: Path) -> list[str]:
    """Open every page and save a figure. Return any script errors and requests for other hosts."""
    faults = []

    def refuse(route: Route) -> None:
        faults.append(f"The browser asked for {route.request.url}")
        route.abort()

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(reduced_motion="reduce")
        context.on("weberror", lambda error: faults.append(f"A script failed: {error.error}"))
        context.route(re.compile(rf"^(?!{re.escape(url)}/)https?:"), refuse)
        page = context.new_page()
        for path, drawn in PAGES.items():
            page.goto(f"{url}/{path.replace(own_run.name, str(own_run))}")
            expect(page.locator(drawn).first).to_be_visible()
            expect(page.locator("[data-test-script-state=notRunning]")).to_be_attached()
            expect(page.get_by_test_id("stException")).to_have_count(0)
            print(f"  /{path}", flush=True)
        page.get_by_role("button", name="Save figure").first.click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Save PDF").click()
        if not download.value.path().read_bytes().startswith(b"%PDF"):
            faults.append("The saved figure is no PDF.")
    return faults


def run(*command: str | Path, cwd: Path | None = None, env: dict[str, str] | None = None) -> None:
    """Run a command quietly. If it fails, stop with what it printed."""
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")


def main() -> None:
    """Make the checks that the command line names."""
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("checks", nargs="+", choices=["platforms", "wheel", "git"])
    parser.add_argument("--requirements", type=Path, default=CHECKOUT / "requirements.txt")
    parser.add_argument("--environment", type=Path)
    options = parser.parse_args()
    os.environ.pop("PYTHONPATH", None)  # It could let the installed copy import the checkout.
    with tempfile.TemporaryDirectory() as temporary:
        environment = (options.environment or Path(temporary) / "environment").absolute()
        for check in options.checks:
            print(f"{check}:", flush=True)
            if check == "platforms":
                check_platforms(options.requirements)
            else:
                scratch = Path(tempfile.mkdtemp(dir=temporary))
                check_installed(install(check, environment, scratch), scratch)
    print("All checks passed.")


if __name__ == "__main__":
    main()
