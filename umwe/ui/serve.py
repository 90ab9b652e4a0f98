"""`umwe app`: Streamlit's own command, so that it reads the config.toml beside app.py."""

import os
from collections.abc import Sequence
from threading import Thread

from streamlit.web import cli

from umwe.analysis.view import View
from umwe.data.bundled import APP
from umwe.runs.finding import DEMO, demo_run
from umwe.ui.common.cores import share_cores
from umwe.ui.common.rights import CLASS_TRAINING, is_loopback
from umwe.ui.home.overview import before_and_after


def serve(host: str, port: int, names: Sequence[str], allow_training: bool) -> None:
    if allow_training:
        os.environ[CLASS_TRAINING] = "1"
    # On a network, visitors use names that are not known here. They get no rights in any case.
    allowed = ["localhost", "127.0.0.1", "[::1]", host, *names] if is_loopback(host) else ["*"]
    flags = [f"--server.address={host}", f"--server.port={port}"]
    flags += [f"--server.allowedHosts={name}" for name in allowed if ":" not in name or "[" in name]
    flags += [
        f"--server.corsAllowedOrigins={how}://{name}" for name in names for how in ("http", "https")
    ]
    if names or not is_loopback(host):  # Visitors bring word lists at most.
        flags.append("--server.maxUploadSize=5")
    Thread(target=_prepare_home, daemon=True).start()
    cli.main(["run", str(APP / "app.py"), *flags], prog_name="umwe app")


def _prepare_home() -> None:
    """While the server and the browser start."""
    share_cores()
    before_and_after(View(demo_run(DEMO)))
