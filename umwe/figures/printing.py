"""Sizes a figure for one column of a paper, and finishes the files that a browser draws of it."""

import base64
import io
from xml.etree import ElementTree

import plotly.graph_objects as go
from PIL import Image, PngImagePlugin

from umwe.core.errors import InputError

PIXELS_AN_INCH, POINTS_AN_INCH = 96, 72
COLUMN_WIDTH = 291  # 7.7 cm, the column of an ACL paper.
TALLEST = 300
FONT_SIZE = 10  # In pixels, which is 7.5 points.
PNG_DOTS_AN_INCH = 600
SVG = "http://www.w3.org/2000/svg"

ElementTree.register_namespace("", SVG)


def for_paper(chart: go.Figure) -> go.Figure:
    """Return a still copy of a figure, one column wide, in black on white with small type."""
    traces = [trace.to_plotly_json() for trace in chart.data]
    for trace in traces:
        if trace["type"] == "scattergl":  # WebGL would be a bitmap inside the file.
            trace["type"] = "scatter"
    layout = chart.layout.to_plotly_json() | {"sliders": [], "updatemenus": []}
    return go.Figure(traces, layout, skip_invalid=True).update_layout(
        template="plotly_white",
        width=COLUMN_WIDTH,
        height=min(chart.layout.height or TALLEST, TALLEST),
        font={"family": "Arial, Liberation Sans, sans-serif", "size": FONT_SIZE, "color": "black"},
        paper_bgcolor="white",
        plot_bgcolor="white",
    )


def finish_svg(svg: str, about: str, unit: str = "pt") -> str:
    """Give an SVG its description, and remove every link to anything outside it.

    Its size is written in points, followed by `unit`.
    """
    try:
        root = ElementTree.fromstring("" if "<!" in svg else svg)  # No entity is ever expanded.
        inches = {side: float(root.attrib[side]) / PIXELS_AN_INCH for side in ("width", "height")}
    except (ElementTree.ParseError, KeyError, ValueError) as error:
        raise InputError("The browser sent a figure that is not plain SVG.") from error
    for node in root.iter():
        for name, value in node.items():
            if name.endswith("href") and not value.startswith("data:image/png;base64,"):
                del node.attrib[name]
    ElementTree.SubElement(root, f"{{{SVG}}}desc").text = about
    for side, length in inches.items():
        root.set(side, f"{length * POINTS_AN_INCH:.2f}{unit}")
    return ElementTree.tostring(root, "unicode")


def finish_pdf(svg: str, about: str) -> bytes:
    """Convert an SVG into a vector PDF of the same size, with this machine's fonts embedded."""
    import vl_convert  # A large library, which no page should wait for.

    return vl_convert.svg_to_pdf(finish_svg(svg, about, unit=""))  # It reads pixels as points.


def finish_png(encoded: str, about: str) -> bytes:
    """Give a base64 PNG its description, and the resolution at which it is one column wide."""
    notes, finished = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_itxt("Description", about)
    with Image.open(io.BytesIO(base64.b64decode(encoded)), formats=["PNG"]) as image:
        image.save(finished, "PNG", pnginfo=notes, dpi=(PNG_DOTS_AN_INCH, PNG_DOTS_AN_INCH))
    return finished.getvalue()
