"""Draws the owner's Data page: the section that is open, and in the first the four steps."""

from umwe.ui.common.choices import keep, recall
from umwe.ui.common.frame import errors_shown, headline, sections_beside_heading
from umwe.ui.common.selection import Selection
from umwe.ui.common.text import plain
from umwe.ui.data.aligning import show_aligning, show_run
from umwe.ui.data.doors import choose_door, choose_files
from umwe.ui.data.downloading import show_download
from umwe.ui.data.export import show_export
from umwe.ui.data.files import show_files
from umwe.ui.data.importing import show_import
from umwe.ui.data.library import show_library
from umwe.ui.data.steps import Steps, draw_steps, show_receipt

ADD, LIBRARY, EXPORT = "Bring your own", "Library", "Export"
# Links from the first release name these sections. Two of them are now doors of the first step.
FORMER_DOORS = {"Download": "language", "Import results": "result"}
FORMER_SECTIONS = dict.fromkeys(FORMER_DOORS, ADD) | {"Runs": LIBRARY}


def show_sections(selection: Selection) -> None:
    """Draw the row of sections beside the heading, and then the open one."""
    if door := FORMER_DOORS.get(recall("section") or ""):
        keep("have", door)
    section, heading = sections_beside_heading([ADD, LIBRARY, EXPORT], FORMER_SECTIONS)
    if section == LIBRARY:
        show_library(selection, heading)
    elif section == EXPORT:
        show_export(selection, heading)
    elif recall("step") == "run":
        show_run(selection, heading)
    else:
        with heading:
            headline(
                "Bring your own languages",
                "Four steps lead from what you have to a run that translates it.",
            )
        steps = draw_steps()
        if replaced := recall("replace"):
            label = plain(f"The next file replaces {replaced}. Cancel")
            steps.have.button(label, icon=":material/close:", on_click=keep, args=("replace", None))
        with steps.read, errors_shown():
            _show_first_steps(selection, steps)
        with steps.align, errors_shown():
            show_aligning(selection)


def _show_first_steps(selection: Selection, steps: Steps) -> None:
    with steps.have:
        door = choose_door()
    if door == "language":
        is_busy = show_download(steps)
    elif door == "result":
        is_busy = show_import(steps)
    else:
        with steps.have:
            paths = choose_files(door)
        is_busy = show_files(selection, steps, paths)
    if not is_busy:
        show_receipt(steps, asks_for_a_file=door != "language")
