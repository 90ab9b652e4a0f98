"""What can go wrong, in the kinds that a caller treats differently."""


class UmweError(Exception):
    """A failure with a message written for the user."""


class InputError(UmweError, ValueError):
    """Bad input. Nothing was changed."""


class TrainingError(UmweError, RuntimeError):
    """Training was stopped, or broke."""


class NotAlignedWarning(UserWarning):
    """A result involves a language that did not align."""
