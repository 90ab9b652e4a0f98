"""Decides whether a page is shown to the app's owner, with full rights, or to a visitor.

The owner is whoever started the app. They are recognised by their connection (`connection.py`),
or by the secret link that the server prints (`secret_link.py`). Everyone else only reads.
"""

import os
import re

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from umwe.ui.common.rights import secret_link
from umwe.ui.common.rights.connection import connects_as_owner, connects_by_loopback

CLASS_TRAINING = "UMWE_ALLOW_TRAINING"
VISITOR_UPLOAD_MEGABYTES = 5
# The key, in the session's state, of whether the session is the owner's.
_IS_OWNER = "rights: is owner"


def admit() -> None:
    """Let the owner in by the secret link. Every page calls this before it draws anything.

    While the browser is being asked for the secret, this stops the script; the answer reruns it.
    """
    if secret_link.check_browser():
        st.session_state[_IS_OWNER] = True
    if not full_rights():
        secret_link.print_once()


def full_rights() -> bool:
    """Tell whether this session may train, and see the workspace and the server's paths."""
    if get_script_run_ctx(suppress_warning=True) is None:  # A background thread serves nobody.
        return False
    if _IS_OWNER not in st.session_state:
        is_owner = connects_as_owner()
        if is_owner is None:  # The browser is away. Decide when it has reconnected.
            return False
        st.session_state[_IS_OWNER] = is_owner
    return st.session_state[_IS_OWNER]


def show_owner_hint() -> None:
    """Tell a visitor on loopback, or one with an old link, how the owner gets in."""
    if full_rights():
        return
    if secret_link.was_refused():
        st.caption(
            "This browser's owner link is wrong or out of date, so the app is read-only. "
            "The server prints a new link in its terminal each time it starts."
        )
    elif connects_by_loopback():
        st.caption(
            "The app is read-only for you. If you started it, open the owner link "
            "that it printed in its terminal."
        )


def may_train_small() -> bool:
    """Tell whether the owner lets visitors train small runs on the bundled languages."""
    return os.environ.get(CLASS_TRAINING) == "1"


def upload_limit() -> int | None:
    """Return the most megabytes that this session may upload, or None for the server's limit."""
    return None if full_rights() else VISITOR_UPLOAD_MEGABYTES


def discreetly(message: str) -> str:
    """Return the message, with the server's paths taken out unless the owner is reading."""
    return message if full_rights() else re.sub(r"(?<![\w'])(\w:\\|/)\S+", "(a file)", message)
