"""Checks that the pinned requirements can be installed, from wheels, on each platform and Python.

It needs `pip install uv`, and reads only the packages' metadata. `pip download --platform` would
not do: it picks dependencies for the machine that it runs on, such as CUDA's for a Mac.

    python scripts/check_installs.py [REQUIREMENTS]

It prints a table, and exits with status 1 if a platform that the README names fails.
"""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

REQUIREMENTS = Path(__file__).resolve().parents[1] / "requirements.txt"
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]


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
    command = [sys.executable, "-m", "uv", "pip", "compile", str(requirements), "--quiet"]
    command += ["--only-binary=:all:", "--no-python-downloads"]
    command += [f"--python-platform={platform.target}", f"--python-version={python}"]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": platform.macos}
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    return " ".join(done.stderr.split()) if done.returncode else None


def main() -> int:
    """Print each platform's result, and return the exit status."""
    requirements = Path(sys.argv[1]) if len(sys.argv) > 1 else REQUIREMENTS
    status = 0
    for platform in PLATFORMS:
        obstacles = {python: obstacle(requirements, platform, python) for python in PYTHONS}
        cells = [f"{python} {'no ' if why else 'yes'}" for python, why in obstacles.items()]
        print(f"{platform.name:26}", *cells, sep="  ", flush=True)
        for reason in dict.fromkeys(filter(None, obstacles.values())):
            print(f"    {reason[:200]}")
        if platform.is_supported and any(obstacles.values()):
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
