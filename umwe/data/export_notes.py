"""Name and read the JSON note that umwe writes beside exported files.

When exported vectors are imported again, their note tells how they were supervised, and which
dictionary pairs they learned from and must not be tested on.
"""

from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, ValidationError

from umwe.core.choices import Format, Pair
from umwe.core.errors import InputError

NOTE_STEM = "umwe-export"


class ExportNote(BaseModel):
    """The parts of a note that an import uses."""

    id: str | None = None
    files: list[str]
    supervision: str
    learned: dict[str, list[Pair]] | None = None
    """SOURCE-TARGET -> word pairs. Release 0.1.0 did not write this."""


def note_name(format: Format, pair: Pair | None = None) -> str:
    """Return the note's file name, which lets exports in several formats share a folder."""
    tags: list[str] = [] if format == "vec" else [format]
    if format == "dictionary" and pair:
        tags += pair
    return f"{'-'.join([NOTE_STEM, *tags])}.json"


def is_note(name: str) -> bool:
    """Tell whether a file's name is that of an export's note."""
    return name.startswith(NOTE_STEM) and name.endswith(".json")


def read_note(path: Path) -> ExportNote:
    """Read an export's note."""
    try:
        return ExportNote.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise InputError(f"{path} is damaged. Restore it, or move it away.") from error


def find_note(vectors: Path, given: Sequence[Path] = ()) -> Path | None:
    """Find the note that lists a file of vectors, among those `given` or beside the file."""
    beside = (vectors.with_name(note_name(format)) for format in ("vec", "bin"))
    notes = filter(Path.is_file, [*given, *beside])
    return next((path for path in notes if vectors.name in read_note(path).files), None)
