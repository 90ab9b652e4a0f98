"""Compare: whether the chosen run beats its baselines, by how much, and on which words."""

from umwe.ui.common.choices import keep, recall
from umwe.ui.common.frame import page, sections_beside_heading
from umwe.ui.compare.frequency import show_frequency
from umwe.ui.compare.overview import show_overview
from umwe.ui.compare.paper import show_tables
from umwe.ui.compare.rivals import Rivals
from umwe.ui.compare.sentences import show_sentences
from umwe.ui.components import add_style

SECTIONS = {
    "Who wins": show_overview,
    "By frequency": show_frequency,
    "Paper's tables": show_tables,
    "Sentences": show_sentences,
}
# The sections that links made with earlier releases name.
FORMER_SECTIONS = dict.fromkeys(["Table", "Similarity", "Published"], "Paper's tables")
FORMER_SECTIONS["Frequency"] = "By frequency"

with page("Compare") as selection:
    add_style("compare/page.css")
    if recall("section") == "Similarity":
        keep("table", "Table 2: similarity")
    section, heading = sections_beside_heading(list(SECTIONS), FORMER_SECTIONS)
    SECTIONS[section](Rivals(selection), heading)
