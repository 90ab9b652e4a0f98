"""Checks of arguments, and the warning about verdicts, that the public verbs share."""

import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, get_args

from umwe.core.choices import Pair
from umwe.core.errors import InputError, NotAlignedWarning
from umwe.runs.lifecycle import check_free

AnyPath = str | PathLike[str]


def check_choice(name: str, value: str, choices: Any) -> None:
    """Raise an InputError unless `value` is one of a Literal type's `choices`."""
    if value not in get_args(choices):
        raise InputError(f"{name} must be one of {', '.join(get_args(choices))}, not {value!r}.")


def optional_pair(source: str | None, target: str | None) -> Pair | None:
    """Return the two languages as a pair, or None if neither is given."""
    if (source is None) != (target is None):
        raise InputError("Name both a source and a target, or neither.")
    return None if source is None or target is None else (source, target)


def free_folder(out: AnyPath | None) -> Path | None:
    """Return `out` as a path, after checking that a new run can go there."""
    if out is None:
        return None
    path = Path(out).expanduser()
    check_free(path)
    return path


def warn_not_aligned(failed: Sequence[str]) -> None:
    """Warn that a result involves these failed languages or maps, if there are any."""
    if failed:
        message = f"Did not align: {', '.join(failed)}. Translations there are not to be trusted."
        warnings.warn(message, NotAlignedWarning, stacklevel=3)
