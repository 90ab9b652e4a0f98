"""Serving a network needs no internet."""

import pytest
import requests
from streamlit import net_util

from umwe.ui import serve


def test_the_server_asks_nobody_for_its_public_address(monkeypatch):
    def start_streamlit(*_, **__):
        found.append(net_util.get_external_ip())

    found = []
    monkeypatch.setattr(requests, "get", lambda url, **_: pytest.fail(f"It asked {url}."))
    monkeypatch.setattr(net_util, "get_external_ip", net_util.get_external_ip)  # To restore it.
    monkeypatch.setattr(serve, "_prepare_home", lambda: None)
    monkeypatch.setattr(serve.cli, "main", start_streamlit)
    serve.serve("127.0.0.1", 8501, [], allow_training=False)
    assert found == [None]
