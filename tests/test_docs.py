"""The manual's examples run. A block that cannot run offline is marked `text`."""

import re
import shlex

import pytest

from umwe.data.bundled import APP

PAGES = [APP / "README.md", *sorted((APP / "docs").glob("*.md"))]


def blocks(language):
    fence = re.compile(f"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [
        pytest.param(code, id=page.name)
        for page in PAGES
        for code in fence.findall(page.read_text(encoding="utf-8"))
    ]


def anchors(page):
    headings = re.findall("^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.fixture(autouse=True)
def in_a_new_place(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UMWE_HOME", str(tmp_path / "home"))


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_run(code):
    exec(code, {})


@pytest.mark.parametrize("code", blocks("console"))
def test_commands_run(code, cli):
    for line in code.splitlines():
        prompt, program, *arguments = shlex.split(line, comments=True)
        assert (prompt, program) == ("$", "umwe")
        assert cli(*arguments).stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []
