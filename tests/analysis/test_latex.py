"""The LaTeX tables compile with pdflatex and no package, and fit a column 7.7 cm wide."""

import re
import shutil
import subprocess

import pandas as pd
import pytest

import umwe
from umwe.analysis.comparison.tables import latex_table
from umwe.analysis.latex import PDFLATEX_LETTERS
from umwe.analysis.sheets import to_latex

# The type size, column width and page height of an ACL paper.
PAPER = r"""\documentclass[11pt,twocolumn]{article}
\setlength{\textwidth}{16cm}\setlength{\columnsep}{0.6cm}\setlength{\textheight}{24.7cm}
\begin{document}
%s
\end{document}
"""


def compile_tables(folder, *tables):
    """Compile the tables, and fail on anything that sticks out of its column or its page."""
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")
    (folder / "paper.tex").write_text(PAPER % "\\clearpage\n".join(tables), "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="latin-1")
    assert done.returncode == 0, done.stdout[-2000:]
    assert not re.findall(".*(?:Overfull|Float too large|Missing character).*", done.stdout)


def test_the_demos_tables_compile_and_fit(tmp_path):
    comparison = umwe.compare(["demo", "demo-pivot", "demo-direct", "demo-supervised"])
    table = latex_table(comparison, comparison.table(), "P@1.")
    best = comparison.scores().mean().max()
    assert rf"\textbf{{{best:.1f}}}" in re.search("overall.*", table)[0]
    assert "seconds" not in table
    assert table.count(r"\begin{tabular*}") == 1
    demo = umwe.load_run("demo")
    errors = [demo.errors(*pair).to_latex() for pair in [("de", "en"), ("fr", "pt"), ()]]
    compile_tables(tmp_path, table, *errors)


def test_any_text_and_any_number_of_columns_compile_and_fit(tmp_path):
    signs = "".join(map(chr, range(128))) + "\ufffd✗±→©😀" + "".join(PDFLATEX_LETTERS)
    spaced = " ".join(signs)
    columns = {f"WWW_{number}%-a-very-long-name": ["70.1 ± 0.2 ✗", "[5]"] for number in range(7)}
    table = pd.DataFrame(columns | {"examples": [spaced, ""]}, ["*a cause with a long name", "[b]"])
    latex = to_latex(table, [spaced])
    assert "XeLaTeX" not in latex
    tall = pd.DataFrame("70.1 ± 0.2", range(73), [f"tried steps={steps}" for steps in range(5)])
    floats = to_latex(tall, ["A long note."] * 60)
    assert floats.count("70.1") == tall.size
    compile_tables(tmp_path, latex, floats)


def test_a_table_in_another_script_names_its_engine():
    latex = to_latex(pd.DataFrame({"examples": ["狗 → собака"]}, ["hub"]), [])
    assert re.match("% Compile with XeLaTeX.*CJK, CYRILLIC", latex)
    assert "狗" in latex
