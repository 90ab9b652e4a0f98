"""The one place that decides what a visitor may do."""

import os
import re
from collections.abc import Mapping
from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st

CLASS_TRAINING = "UMWE_ALLOW_TRAINING"
FORWARDING = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip", "true-client-ip")


def full_rights() -> bool:
    """Whether this visitor may train, and see the workspace and paths. Others only read."""
    return decide(st.get_option("server.address"), st.context.headers.to_dict())


def may_train_small() -> bool:
    """Whether the host lets visitors train capped runs on the bundled languages."""
    return os.environ.get(CLASS_TRAINING) == "1"


def discreetly(message: str) -> str:
    return message if full_rights() else re.sub(r"(?<![\w'])(\w:\\|/)\S+", "(a file)", message)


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
