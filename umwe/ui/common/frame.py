"""What every page has. Each calls this itself, since a deep link runs a page without app.py."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import streamlit as st
from streamlit.errors import StreamlitPageNotFoundError

from umwe.core.errors import UmweError
from umwe.core.progress import Progress, reported_to
from umwe.ui.common.choices import arrive_at, following
from umwe.ui.common.cores import share_cores
from umwe.ui.common.rights import admit, discreetly, full_rights, show_owner_hint
from umwe.ui.common.text import plain

PAGES = {
    "Home": ("app.py", ":material/home:"),
    "Train": ("pages/Train.py", ":material/monitoring:"),
    "Translate": ("pages/Translate.py", ":material/translate:"),
    "Compare": ("pages/Compare.py", ":material/compare_arrows:"),
    "Errors": ("pages/Errors.py", ":material/troubleshoot:"),
    "Space": ("pages/Space.py", ":material/scatter_plot:"),
    "Learn": ("pages/Learn.py", ":material/school:"),
    "Data": ("pages/Data.py", ":material/database:"),
}
TIGHTER = "<style>.stMainBlockContainer {padding: 3.9rem 3rem 3rem; max-width: 1900px}</style>"

# Work ahead waits until the browser, which may share the cores, has drawn the page.
DRAWING_SECONDS = 2

_idle = threading.Lock()
_last_opened = [""]


@contextmanager
def page(title: str) -> Iterator[None]:
    st.set_page_config(f"{title} · umwe", ":material/translate:", layout="wide")
    admit()
    st.html(TIGHTER)
    share_cores()
    arrive_at(title)
    _last_opened[0] = title
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**umwe**", width="content")
        for name in PAGES:
            link_to(name, f"**{name}**" if name == title else name)
        if not full_rights():
            st.badge("read-only", color="gray")
    show_owner_hint()
    with errors_shown():
        yield


def link_to(name: str, label: str, **query: str) -> None:
    path, icon = PAGES[name]
    with suppress(StreamlitPageNotFoundError):  # A page that is run alone knows no others.
        st.page_link(path, label=label, icon=icon, query_params=following() | query)


@contextmanager
def errors_shown() -> Iterator[None]:
    try:
        yield
    except UmweError as error:
        st.error(plain(discreetly(str(error))), icon=":material/error:")
    except OSError as error:
        where = f"{error.filename}: " if error.filename and full_rights() else ""
        st.error(plain(f"{where}{error.strerror}."), icon=":material/error:")
    except MemoryError:
        st.error("The app ran out of memory. Ask for fewer words or languages.")


@contextmanager
def progress(text: str) -> Iterator[Progress]:
    """A bar that appears only if the work reports, and is gone afterwards."""
    place = st.empty()

    def show(share: float) -> None:
        place.progress(share, text)

    with reported_to(show):
        yield show
    place.empty()


def offer_file(label: str, name: str, make: Callable[[], str | bytes], **more: Any) -> None:
    """It is made when it is asked for. Spreadsheets need a mark to read a CSV as UTF-8."""

    def content() -> bytes:
        made = make()
        return (
            made
            if isinstance(made, bytes)
            else made.encode("utf-8-sig" if name.endswith(".csv") else "utf-8")
        )

    st.download_button(
        label,
        content,
        name,
        key=f"{label} {name}",
        on_click="ignore",
        icon=":material/download:",
        **more,
    )


def meanwhile(*tasks: Callable[[], object]) -> None:
    """Fill the caches for the likely next click while the user reads, and stays on the page."""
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
