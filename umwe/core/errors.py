"""Defines the exceptions and the warning that umwe raises, one for each way of handling them."""

import errno

DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
"""The numbers of an OSError that mean no room: on the disk, in a quota, or for so large a file."""


class UmweError(Exception):
    """The base of all failures whose message is written for the user."""


class InputError(UmweError, ValueError):
    """The input was bad, and nothing was changed."""


class TrainingError(UmweError, RuntimeError):
    """Training was stopped, or broke, before it finished."""


class NotAlignedWarning(UserWarning):
    """A result involves a language that did not align."""
