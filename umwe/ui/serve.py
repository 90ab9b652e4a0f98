"""`umwe app`: Streamlit's own command, so that it reads the config.toml beside app.py."""

from streamlit.web import cli

from umwe.data.bundled import APP
from umwe.ui.rights import is_loopback


def serve(host: str, port: int) -> None:
    flags = [f"--server.address={host}", f"--server.port={port}"]
    # On a network, visitors use names that are not known here. They get no rights in any case.
    flags += [] if host == "127.0.0.1" else [f"--server.allowedHosts={_names(host)}"]
    cli.main(["run", str(APP / "app.py"), *flags], prog_name="umwe app")


def _names(host: str) -> str:
    return host if is_loopback(host) else "*"
