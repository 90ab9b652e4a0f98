"""What every page has. Each calls this itself, since a deep link runs a page without app.py."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import streamlit as st
from streamlit.errors import StreamlitPageNotFoundError

from umwe.core.errors import UmweError
from umwe.ui.choices import following
from umwe.ui.rights import full_rights
from umwe.ui.text import plain

PAGES = {
    "Home": ("app.py", ":material/home:"),
    "Train": ("pages/Train.py", ":material/monitoring:"),
    "Translate": ("pages/Translate.py", ":material/translate:"),
    "Compare": ("pages/Compare.py", ":material/compare_arrows:"),
}
TIGHTER = "<style>.stMainBlockContainer {padding: 4rem 3rem 3rem; max-width: 1500px}</style>"


@contextmanager
def page(title: str) -> Iterator[None]:
    st.set_page_config(f"{title} · umwe", ":material/translate:", layout="wide")
    st.html(TIGHTER)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**umwe**", width="content")
        for name in PAGES:
            link_to(name, f"**{name}**" if name == title else name)
        if not full_rights():
            st.badge("read-only", color="gray")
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
        st.error(plain(error), icon=":material/error:")
