"""Users' text stays text in Markdown, and is escaped no more than it must be."""

import pytest
from hypothesis import given
from hypothesis import strategies as some
from markdown_it import MarkdownIt

from umwe.ui.common.text import plain

PIECES = [
    *"!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~",
    "a",
    "é",
    "1",
    " ",
    "amp",
    "www",
    "--",
    "1. ",
    "__",
]


@given(some.lists(some.lists(some.sampled_from(PIECES), min_size=1, max_size=8), min_size=25))
def test_escaped_text_is_rendered_as_it_was(texts):
    for text in filter(None, ("".join(pieces).strip() for pieces in texts)):
        opening, inline, _ = MarkdownIt().enable("strikethrough").parse(plain(text))
        assert opening.type == "paragraph_open"
        assert [(part.type, part.content) for part in inline.children] == [("text", text)]


@pytest.mark.parametrize(
    "label", ["Language of my_wiki.en-de.vec", "Joint (MAT+MPSR), 6 languages"]
)
def test_an_ordinary_label_has_no_escapes_for_a_screen_reader_to_read(label):
    assert plain(label) == label
