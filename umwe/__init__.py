"""Align the word vectors of many languages in one space, with no dictionary."""

from typing import TYPE_CHECKING, Any

from umwe.core.errors import InputError, NotAlignedWarning, TrainingError, UmweError
from umwe.core.version import VERSION

if TYPE_CHECKING:
    from umwe.api import (
        Run,
        add,
        compare,
        download,
        import_run,
        inspect,
        load_run,
        train,
        train_group,
    )

__version__ = VERSION
__all__ = [
    "InputError",
    "NotAlignedWarning",
    "Run",
    "TrainingError",
    "UmweError",
    "add",
    "compare",
    "download",
    "import_run",
    "inspect",
    "load_run",
    "train",
    "train_group",
]


def __getattr__(name: str) -> Any:
    """Import the verbs on first use, so that the CLI and the trainer do not pay for them."""
    if name not in __all__:
        raise AttributeError(f"module 'umwe' has no attribute {name!r}")
    from umwe import api

    return getattr(api, name)


def __dir__() -> list[str]:
    """List the verbs too, so that notebooks complete their names."""
    return sorted({*globals(), *__all__})
