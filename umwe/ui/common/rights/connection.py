"""Recognises the app's owner by the way that their browser is connected to the server."""

from collections.abc import Mapping
from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from umwe.ui.common.rights.accounts import is_owners_socket

# The beginnings of the names of headers that proxies add.
FORWARDING = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip", "true-client-ip")


def connects_as_owner() -> bool | None:
    """Tell whether this session's connection is the owner's, or return None if it has closed."""
    headers = st.context.headers.to_dict()
    context = get_script_run_ctx()
    client = runtime.get_instance().get_client(context.session_id) if context else None
    if client is None:
        return None
    # Streamlit publishes the peer's address but not its port, which identifies the socket.
    websocket = getattr(client, "_websocket", None)
    if not headers and not _is_served():
        return is_loopback(st.get_option("server.address"))
    if websocket is None or not is_private_server() or not is_local_request(headers):
        return False
    return is_owners_socket(websocket.scope["client"], websocket.scope["server"])


def connects_by_loopback() -> bool:
    """Tell whether this session's browser opened the app at a loopback address."""
    return is_local_request(st.context.headers.to_dict())


def is_private_server() -> bool:
    """Tell whether the server listens only on loopback, and was given no public name.

    A server with a public name has a proxy in front, which may run under the owner's account and
    add no header. There, no connection proves anything.
    """
    return (
        is_loopback(st.get_option("server.address"))
        and all(is_loopback(name) for name in st.get_option("server.allowedHosts"))
        and not st.get_option("server.corsAllowedOrigins")
    )


def is_local_request(headers: Mapping[str, str]) -> bool:
    """Tell whether a request came, unforwarded, from the app's own page at a loopback address."""
    headers = {name.lower(): value for name, value in headers.items()}
    if any(name.startswith(FORWARDING) for name in headers):
        return False
    host = headers.get("host", "")
    try:
        # After DNS rebinding, the Host is another site's name.
        hostname = urlsplit(f"//{host}").hostname
        # Streamlit accepts a page from any port of localhost, where another account may serve one.
        page_host = urlsplit(headers["origin"]).netloc if "origin" in headers else host
    except ValueError:
        return False
    return is_loopback(hostname) and page_host == host


def is_loopback(host: str | None) -> bool:
    """Tell whether a name or an address means this machine, and is unreachable from any other."""
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def _is_served() -> bool:
    """Tell a real server from Streamlit's AppTest, which runs pages on a stand-in runtime."""
    return type(runtime.get_instance()) is runtime.Runtime
