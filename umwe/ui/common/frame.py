"""The frame around every page: the header, the selection, the heading, and the way out of trouble.

Each page opens the frame itself, since a deep link runs a page without app.py.
"""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.errors import StreamlitPageNotFoundError

from umwe.core.errors import UmweError
from umwe.core.progress import Progress, reported_to
from umwe.runs.finding import DEMO
from umwe.runs.folder import ACTIVE
from umwe.ui.common.choices import (
    arrive_at,
    choose_section,
    current_page,
    keep,
    link_query,
    mirror_in_url,
    recall,
)
from umwe.ui.common.header import show_changed_settings, show_run_control, show_settings
from umwe.ui.common.rights import admit, discreetly, full_rights, show_owner_hint
from umwe.ui.common.runs import CLASS_COOKIE, own_class_runs
from umwe.ui.common.selection import RunNotReady, Selection
from umwe.ui.common.text import bold, plain
from umwe.ui.components import ICON, add_style, mount
from umwe.ui.cores import share_cores

PAGES = {
    "Home": "app.py",
    "Train": "pages/Train.py",
    "Translate": "pages/Translate.py",
    "Compare": "pages/Compare.py",
    "Errors": "pages/Errors.py",
    "Space": "pages/Space.py",
    "Learn": "pages/Learn.py",
    "Data": "pages/Data.py",
}
# Work ahead waits until the browser, which may share the cores, has drawn the page.
DRAWING_SECONDS = 2

_idle = threading.Lock()
_last_opened = [""]


@contextmanager
def page(title: str) -> Iterator[Selection]:
    """Draw the header, give the page its selection, and turn its errors into a next step."""
    st.set_page_config(f"{title} · umwe", ICON, layout="wide")
    admit()
    share_cores()
    arrive_at(title)
    _last_opened[0] = title
    selection = Selection()
    menu, linked = _show_header(selection), link_query()
    with st.container(key="page"), errors_shown():
        try:
            yield selection
        except RunNotReady:
            _show_run_not_ready(selection)
    mirror_in_url()
    if link_query() != linked:  # The page changed the selection itself, after the links were drawn.
        _show_menu(menu)


def headline(title: str, finding: str = "") -> None:
    """Open a page with its heading and the sentence that states its finding. Both are Markdown."""
    with st.container(key="headline", gap=None):
        st.title(title, anchor=False)
        if finding:
            st.markdown(finding)


def sections_beside_heading(
    sections: Sequence[str], former: Mapping[str, str] | None = None
) -> tuple[str, DeltaGenerator]:
    """Draw a page's row of sections. Return the open one, and the place for the heading."""
    with st.container(horizontal=True, key="opening"):
        heading = st.container()
        return choose_section(sections, former=former), heading


@contextmanager
def card(key: str, title: str = "", **more: Any) -> Iterator[None]:
    """Put a block on a panel that stands out from the page. `more` goes to `st.container`."""
    with st.container(key=f"card-{key}", **more):
        if title:
            st.subheader(title, anchor=False)
        yield


@contextmanager
def dead_end(message: str, key: str = "page") -> Iterator[None]:
    """Say in Markdown why there is nothing to show. The block draws the buttons that lead on."""
    with st.container(key=f"dead-end-{key}"):
        st.markdown(message)
        with st.container(horizontal=True, vertical_alignment="center"):
            yield


def show_no_dictionary(
    selection: Selection, languages: str, offers_identical: bool = False
) -> None:
    """Show the dead end for `languages`, such as "Dutch and English", that no dictionary covers."""
    message = (
        f"{bold(selection.dictionary.name)} has no dictionary for {plain(languages)}, so there is "
        "nothing to check the translations against."
    )
    with dead_end(message, "dictionary"):
        if full_rights():
            link_to("Data", "Add a dictionary", have="list")
        if link_query().get("dictionaries"):
            st.button("Use the bundled dictionaries", on_click=keep, args=("dictionaries", None))
        if offers_identical and full_rights() and recall("dictionaries") != "identical":
            label = "Score on words that are spelled alike"
            st.button(label, on_click=keep, args=("dictionaries", "identical"))
        link_to("Translate", "Translate without one")


def link_to(name: str, label: str, **query: str) -> None:
    """Draw a button that opens a page with the selection, and with `query` on top of it."""
    if name != current_page():
        _link(name, label, link_query(None if query else name) | query)
    elif st.button(label, key=f"link {label} {query}"):
        for key, value in query.items():
            keep(key, value)
        st.rerun()


@contextmanager
def errors_shown() -> Iterator[None]:
    """Show the block's expected errors as a message, with no traceback."""
    try:
        yield
    except RunNotReady:
        raise
    except UmweError as error:
        st.error(plain(discreetly(str(error))), icon=":material/error:")
    except OSError as error:
        where = f"{error.filename}: " if error.filename and full_rights() else ""
        st.error(plain(f"{where}{error.strerror}."), icon=":material/error:")
    except MemoryError:
        st.error("The app ran out of memory. Ask for fewer words or languages.")


@contextmanager
def progress(text: str) -> Iterator[Progress]:
    """Show a progress bar while the block's work reports, and remove it afterwards."""
    place = st.empty()

    def show(share: float) -> None:
        place.progress(share, text)

    try:
        with reported_to(show):
            yield show
    finally:
        place.empty()


def meanwhile(*tasks: Callable[[], object]) -> None:
    """Fill the caches for the likely next click, while the user reads and stays on the page."""
    title = _last_opened[0]

    def quietly() -> None:
        try:
            with suppress(UmweError):  # The click itself will say what is wrong.
                for task in tasks:
                    if _last_opened[0] == title:
                        task()
        finally:
            _idle.release()

    if _idle.acquire(blocking=False):
        threading.Timer(DRAWING_SECONDS, quietly).start()


def _show_header(selection: Selection) -> DeltaGenerator:
    """Draw everything above the page, and return the place of the menu."""
    add_style("frame.css")
    with st.container(key="header", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.container(key="brand", width="content").markdown("**umwe**")
        menu = st.empty()
        _show_menu(menu)
        if not full_rights():
            st.badge("read-only", color="gray")
        show_run_control(selection)
        show_settings(selection)
        mount("frame.js", "frame", {"cookie": CLASS_COOKIE, "classRuns": list(own_class_runs())})
    with st.container(key="notices"):
        show_owner_hint()
        show_changed_settings(selection)
        for problem in selection.problems:
            st.warning(plain(problem))
    return menu


def _show_menu(place: DeltaGenerator) -> None:
    with place.container(horizontal=True, gap=None, wrap=False):
        for name in PAGES:
            _link(name, f"**{name}**" if name == current_page() else name, link_query(name))


def _link(name: str, label: str, query: dict[str, str]) -> None:
    with suppress(StreamlitPageNotFoundError):  # A page that is run alone knows no others.
        st.page_link(PAGES[name], label=label, query_params=query)


def _show_run_not_ready(selection: Selection) -> None:
    state, name = selection.record.state, bold(selection.run.name)
    if state in ACTIVE:
        doing = "is waiting for its turn" if state == "queued" else "is still training"
        message, action = f"{name} {doing}, so it cannot translate yet.", "Watch it train"
    else:
        ending = "was stopped" if state == "stopped" else "failed"
        message = f"{name} {ending} before it finished, so it cannot translate."
        action = "See why, and resume it"
    with dead_end(message, "run"):
        link_to("Train", action)
        st.button("Use the demo instead", on_click=keep, args=("run", DEMO))
