"""Starts the app's server for `umwe app`.

It calls Streamlit's own `run` command, since only that reads the config.toml beside app.py.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from threading import Thread
from urllib.parse import urlsplit

from streamlit import net_util
from streamlit.web import cli

from umwe.core.errors import InputError
from umwe.data.bundled import APP
from umwe.ui.common.rights import CLASS_TRAINING, secret_link
from umwe.ui.common.rights.connection import is_loopback
from umwe.ui.cores import share_cores
from umwe.ui.home.warm_up import warm_up_home

LOOPBACK_NAMES = ["localhost", "127.0.0.1", "::1"]


def serve(host: str, port: int, names: Sequence[str], allow_training: bool) -> None:
    """Run the app until it is stopped. `names` are the public names that a proxy gives it."""
    if allow_training:
        os.environ[CLASS_TRAINING] = "1"
    public_addresses = [_public_address(name) for name in names]
    if names or not is_loopback(host):
        secret_link.print_links([secret_link.local_address(host, port), *public_addresses])
    Thread(target=_prepare_home, daemon=True).start()
    # Streamlit would ask an outside service for this machine's public address, and wait for it.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    flags = _server_flags(host, port, public_addresses)
    cli.main(["run", str(APP / "app.py"), *flags], prog_name="umwe app")


def _public_address(name: str) -> str:
    """Turn a --name, which may have a scheme and a port, into a URL."""
    address = name.rstrip("/") if "://" in name else f"https://{name}"
    with suppress(ValueError):
        if urlsplit(address).hostname:
            return address
    raise InputError(f"--name takes a host's name, such as umwe.example.org, and not {name!r}.")


def _server_flags(host: str, port: int, public_addresses: Sequence[str]) -> list[str]:
    """Tell Streamlit where to listen, and which Host and Origin headers to accept."""
    public_names = [urlsplit(address).hostname for address in public_addresses]
    # On a network, visitors use names that are not known here. A name alone gives no rights.
    allowed = [*LOOPBACK_NAMES, host, *public_names] if is_loopback(host) else ["*"]
    return [
        f"--server.address={host}",
        f"--server.port={port}",
        *(f"--server.allowedHosts={name}" for name in allowed),
        *(f"--server.corsAllowedOrigins={address}" for address in public_addresses),
    ]


def _prepare_home() -> None:
    """Do Home's work ahead, while the server and the browser start."""
    share_cores()
    warm_up_home()
