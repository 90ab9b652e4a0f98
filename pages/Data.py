"""The Data page: a path from the user's files to a finished run, their library, and exports."""

from umwe.ui.common.frame import page
from umwe.ui.common.rights import full_rights
from umwe.ui.components import add_style
from umwe.ui.data.library import show_what_is_shared
from umwe.ui.data.sections import show_sections

with page("Data") as selection:
    add_style("data/page.css")
    if full_rights():
        show_sections(selection)
    else:
        show_what_is_shared(selection)
