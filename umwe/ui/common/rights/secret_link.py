"""Makes the secret link that gives the app's owner full rights, and checks a browser's secret.

The link is `/?owner#SECRET`. Browsers never send what follows `#`, so the secret reaches no
proxy's log and no Referer. `secret_link.js` moves it into the browser's local storage, and hands
it over by the page's WebSocket. A cookie would not do: every port of a host receives it.
"""

import secrets
from functools import cache
from pathlib import Path

import streamlit as st

# The link's query parameter, and a cookie that holds no secret, both mean "ask this browser".
# Visitors have neither, so their first page does not wait for an answer.
PARAMETER = "owner"
COOKIE = "umwe-has-secret"

_SECRET = secrets.token_urlsafe(24)
# The key, in the session's state, of the browser's answer: "right", "wrong" or "none".
_ANSWER = "rights: secret"
_printed = False


def print_links(addresses: list[str]) -> None:
    """Print the owner's link, at each of the app's addresses, in the server's terminal."""
    global _printed
    _printed = True
    print("\n  Owner link. It gives full rights until the app stops, so keep it to yourself:")
    for address in addresses:
        print(f"  {address}/?{PARAMETER}#{_SECRET}", flush=True)


def print_once() -> None:
    """Print the owner's link, unless the server has done so already."""
    if not _printed:
        print_links([local_address(st.get_option("server.address"), st.get_option("server.port"))])


def local_address(host: str | None, port: int) -> str:
    """Return the URL at which the server's own machine reaches a server bound to `host`."""
    if not host or host == "0.0.0.0":
        host = "127.0.0.1"
    elif ":" in host:
        host = "[::1]" if host == "::" else f"[{host}]"
    return f"http://{host}:{port}"


def check_browser() -> bool:
    """Tell whether the browser holds the secret. Stop the script while its answer is awaited."""
    if _ANSWER not in st.session_state:
        if PARAMETER not in st.query_params and COOKIE not in st.context.cookies.to_dict():
            return False
        ask = st.components.v2.component("owner_secret", js=_script())
        given = ask(
            key="owner_secret",
            data={"parameter": PARAMETER, "cookie": COOKIE},
            on_secret_change=lambda: None,
        ).secret
        if not isinstance(given, str):
            st.stop()
        is_right = secrets.compare_digest(given.encode(errors="replace"), _SECRET.encode())
        st.session_state[_ANSWER] = "right" if is_right else "wrong" if given else "none"
        st.query_params.pop(PARAMETER, None)
    return st.session_state[_ANSWER] == "right"


def was_refused() -> bool:
    """Tell whether this session's browser gave a secret that is not the server's."""
    return st.session_state.get(_ANSWER) == "wrong"


@cache
def _script() -> str:
    return Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
