"""Defines the exceptions and the warning that umwe raises, one for each way of handling them."""


class UmweError(Exception):
    """The base of all failures whose message is written for the user."""


class InputError(UmweError, ValueError):
    """The input was bad, and nothing was changed."""


class TrainingError(UmweError, RuntimeError):
    """Training was stopped, or broke, before it finished."""


class NotAlignedWarning(UserWarning):
    """A result involves a language that did not align."""
