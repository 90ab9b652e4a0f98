"""Finds out whether a loopback connection was opened by the account that started the app."""

import os
import platform
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path

Endpoint = tuple[str, int]
"""An IP address and a port."""

SOCKET_TABLES = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))
ESTABLISHED = "01"
ROOT = 0


def is_owners_socket(client: Endpoint, server: Endpoint) -> bool:
    """Tell whether the client's end of a loopback connection belongs to the app's owner.

    The owner's `ssh -L` counts, since sshd opens that socket under the account that logged in.
    """
    if sys.platform != "linux":
        # macOS and Windows have no such table, and the owner must not be locked out of a laptop.
        return True
    account = socket_account(client, server)
    if "microsoft" in platform.release().lower() and account in (None, ROOT):
        # Under WSL, a Windows browser's connection has no Linux socket, or is relayed by root.
        return True
    return account in _owners_accounts()


def socket_account(client: Endpoint, server: Endpoint) -> int | None:
    """Return the user id that owns the client's socket on Linux, or None if there is none."""
    wanted = [(_unmapped(ip_address(host)), port) for host, port in (client, server)]
    for _, local, remote, state, _, _, _, user_id, *_ in _socket_rows():
        # A socket that is closing can be listed as root's, whoever opened it.
        if state == ESTABLISHED and [_parse_endpoint(local), _parse_endpoint(remote)] == wanted:
            return int(user_id)
    return None


def _owners_accounts() -> set[int]:
    """Return this process's user id and, under sudo, that of the person who ran sudo."""
    own = os.getuid()
    return {own, int(os.environ.get("SUDO_UID", own))} if own == ROOT else {own}


def _socket_rows() -> Iterator[list[str]]:
    for table in SOCKET_TABLES:
        with suppress(OSError):  # A kernel without IPv6 has no tcp6.
            for line in table.read_text(encoding="ascii").splitlines()[1:]:
                yield line.split()


def _parse_endpoint(text: str) -> tuple[IPv4Address | IPv6Address, int]:
    """Read the kernel's ADDRESS:PORT. The address is 32-bit words in the machine's byte order."""
    address, port = text.split(":")
    words = [int(address[start : start + 8], 16) for start in range(0, len(address), 8)]
    return _unmapped(ip_address(struct.pack(f"={len(words)}I", *words))), int(port, 16)


def _unmapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """Turn ::ffff:127.0.0.1, which an IPv6 socket uses to reach IPv4, into 127.0.0.1."""
    return getattr(address, "ipv4_mapped", None) or address
