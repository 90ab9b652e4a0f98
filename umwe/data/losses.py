"""Puts into sentences what was given and not used, so that nothing is dropped in silence."""

from collections.abc import Mapping, Sequence
from pathlib import Path

TITLE = "title or header"
REPEATED_PAIR = "repeated pair"


def describe_losses(
    name: str, skipped: Mapping[str, int], columns: Sequence[str] = ()
) -> list[str]:
    """Say how many lines of a file were skipped and why, and which columns were not read.

    A lone header is no loss, and neither is a pair that the file has twice.
    """
    lost = {
        reason: count
        for reason, count in skipped.items()
        if reason != REPEATED_PAIR and (reason, count) != (TITLE, 1)
    }
    notes = []
    if lost:
        reasons = "; ".join(f"{reason}: {count:,}" for reason, count in lost.items())
        notes.append(f"{name}: skipped {sum(lost.values()):,} ({reasons}).")
    if columns:
        notes.append(f"{name}: columns that were not read: {', '.join(columns)}.")
    return notes


def describe_unused(reasons: Mapping[Path, str]) -> list[str]:
    """Count unused files by reason, and name the first few of each."""
    notes = []
    for reason in dict.fromkeys(reasons.values()):
        names = [path.name for path, its_reason in reasons.items() if its_reason == reason]
        listed = ", ".join(names[:5]) + (f" and {len(names) - 5:,} more" if names[5:] else "")
        notes.append(f"Did not use {listed}: {reason}.")
    return notes
