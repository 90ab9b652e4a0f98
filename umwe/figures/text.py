"""Turns words into text that a figure shows as it is."""

import html
import re

RIGHT_TO_LEFT = re.compile("(?:[\u0590-\u08ff\ufb1d-\ufefc]\u200c?)+")


def for_plot(text: object) -> str:
    """Escape text for a Plotly label, which would otherwise read it as tags or as TeX."""
    escaped = html.escape(str(text), quote=False).replace("$", "&#36;")
    return isolate_right_to_left(escaped)


def isolate_right_to_left(text: str) -> str:
    """Wrap each right-to-left word in bidi isolates, so that two of them do not swap places."""
    return RIGHT_TO_LEFT.sub("\u2068\\g<0>\u2069", text)
