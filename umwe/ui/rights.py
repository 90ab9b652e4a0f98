"""The one place that decides what a visitor may do."""

from collections.abc import Mapping
from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st

FORWARDING = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip", "true-client-ip")


def full_rights() -> bool:
    """Whether this visitor may train, and see the workspace and paths. Others get the demos."""
    return decide(st.get_option("server.address"), st.context.headers.to_dict())


def decide(bind_address: str | None, headers: Mapping[str, str]) -> bool:
    lowered = {name.lower(): value for name, value in headers.items()}
    if any(name.startswith(FORWARDING) for name in lowered):
        return False
    try:
        # Every browser sends a Host. With no headers at all, the page is being run by a test.
        host = urlsplit(f"//{lowered.get('host', '')}").hostname if lowered else "localhost"
    except ValueError:
        return False
    return is_loopback(bind_address) and is_loopback(host)


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False
