"""Finishing the files of a figure for a paper."""

import shutil
import subprocess

import pytest

import umwe
from umwe.figures.printing import finish_pdf, finish_svg

PICTURE = """<svg xmlns="http://www.w3.org/2000/svg" width="291" height="50" viewBox="0 0 291 50">
%s</svg>"""


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")
def test_a_pdf_has_chinese_and_japanese_as_text(tmp_path):
    words = '<text x="5" y="20" font-family="Arial, Liberation Sans">Haus 房子 ねこ</text>'
    (pdf := tmp_path / "figure.pdf").write_bytes(finish_pdf(PICTURE % words, ""))
    text = subprocess.check_output(["pdftotext", pdf, "-"], encoding="utf-8")
    assert text.split() == ["Haus", "房子", "ねこ"]


def test_a_figure_refers_to_no_file_and_anything_else_is_refused(tmp_path):
    assert "mine.png" not in finish_svg(PICTURE % f'<image href="{tmp_path}/mine.png"/>', "")
    for text in ("", "<svg/>", "<!DOCTYPE svg>" + PICTURE % ""):
        with pytest.raises(umwe.InputError, match="not plain SVG"):
            finish_svg(text, "")
