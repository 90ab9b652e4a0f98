"""The `umwe` command. Results go to stdout, and progress and messages to stderr."""

import gc
import io
import signal
import sys
import warnings
from typing import Any

from umwe.cli import commands, transfers  # noqa: F401 (they register themselves)
from umwe.cli.options import app
from umwe.core.errors import DISK_FULL, InputError, NotAlignedWarning, UmweError

DONE, BROKE, BAD_INPUT, NOT_ALIGNED = 0, 1, 2, 3


def main() -> None:
    """Run the command in `sys.argv`, and exit with its status."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8-sig" if stream is sys.stdin else "utf-8")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    status = _run()
    gc.freeze()  # Or Python spends a sixth of a second on collecting garbage as it exits.
    sys.exit(status)


def _run() -> int:
    """Run the command, print any error as one message, and return the exit status.

    That a language did not align arrives as a warning, as it does for a Python caller.
    """
    warned: list[type[Warning]] = []

    def show(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
        warned.append(category)
        print(message, file=sys.stderr)

    warnings.showwarning = show
    warnings.simplefilter("always", NotAlignedWarning)
    try:
        app()
    except SystemExit as ending:
        if ending.code:
            return BAD_INPUT if ending.code == BAD_INPUT else BROKE
    except UmweError as error:
        print(error, file=sys.stderr)
        return BAD_INPUT if isinstance(error, InputError) else BROKE
    except MemoryError:
        print("umwe ran out of memory. Free some, or use fewer words.", file=sys.stderr)
        return BROKE
    except OSError as error:
        if error.errno in DISK_FULL:
            print(
                f"The disk is full ({error.strerror}). Make room, and try again.", file=sys.stderr
            )
            return BROKE
        print(f"{error.filename or 'umwe'}: {error.strerror}.", file=sys.stderr)
        return BAD_INPUT if error.filename else BROKE
    return NOT_ALIGNED if NotAlignedWarning in warned else DONE
