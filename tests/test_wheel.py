"""The wheel is whole. scripts/check_installs.py installs it for real, and runs it."""

import zipfile
from pathlib import Path

from umwe.data.bundled import APP

BESIDE_THE_PACKAGE = ["app.py", "pages", "assets", ".streamlit"]


def files_at(name):
    paths = [APP / name, *(APP / name).rglob("*")]
    return {p.relative_to(APP) for p in paths if p.is_file() and "__pycache__" not in p.parts}


def test_the_wheel_holds_every_file_of_the_package_the_pages_and_the_assets(wheel):
    needed = files_at("umwe")
    needed |= {"umwe/_app" / path for name in BESIDE_THE_PACKAGE for path in files_at(name)}
    assert {".js", ".css", ".csv", ".toml", ".safetensors"} <= {path.suffix for path in needed}
    with zipfile.ZipFile(wheel) as archive:
        assert {Path(name) for name in archive.namelist() if name.startswith("umwe/")} == needed
