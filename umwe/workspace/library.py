"""The library: vectors, dictionaries and similarity sets that were added or downloaded, by name.

Vectors are one file each. Dictionaries and similarity sets are kept in collections, which are
folders with a file for each pair of languages. Runs hold their own vectors, so nothing that is
done to the library changes a run.
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import combinations
from os import PathLike
from pathlib import Path
from typing import Any

from filelock import FileLock

from umwe.core.choices import Pair, pair_name
from umwe.core.errors import InputError
from umwe.core.vocabulary import Spelling
from umwe.data.dictionaries.collection import IDENTICAL, Gold, data_files
from umwe.data.dictionaries.names import GoldName
from umwe.data.files.atomic import replacing, write_atomically
from umwe.data.files.publishing import draft_folder
from umwe.data.files.tensors import read_notes
from umwe.data.files.text import quoted
from umwe.data.formats import Kind
from umwe.data.languages import find_language
from umwe.data.models import hub
from umwe.data.vectors.selection import Reading
from umwe.data.vectors.stored import write_vocabulary
from umwe.workspace.store import home

# Safe as a file's name on every system, and in a link.
NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w([\w.-]{0,78}\w)?", re.IGNORECASE)
# vectors-de.txt, wiki.de.align.vec, wiki.multi.de.vec, cc.de.300.vec, de.mapped.emb
LANGUAGE_IN_NAME = re.compile(r"(?:vectors-|wiki\.multi\.|wiki\.|cc\.)?(\w+)")


def language_of(path: Path) -> str:
    """Return the language that the name of a vector file suggests, or "" if it suggests none."""
    named = LANGUAGE_IN_NAME.match(path.name)
    return named[1] if named else ""


def guess_language(file_name: str) -> str | None:
    """Return the code of the listed language that a file's name spells out, or plainly stands for.

    `my-spanish.vec` and `wiki.es.vec` are Spanish, and `my-words.vec` is not Burmese ("my").
    """
    words = re.findall(r"[^\W\d_]+", file_name)
    spelled_out = (find_language(word) for word in words if len(word) > 3)
    code = re.match(LANGUAGE_IN_NAME.pattern + r"(\.|$)", file_name)
    language = next(filter(None, spelled_out), None) or (code and find_language(code[1]))
    return language.code if language else None


def added_language(name: str) -> str:
    """Return the language of added vectors: the one given with them, or else their name's."""
    with suppress(InputError):  # Damaged vectors explain themselves when they are read.
        if language := describe_vectors(name).get("language"):
            return language
    return ("-" in name and guess_language(name)) or language_of(Path(name))


def check_name(name: str) -> str:
    """Return a name for a run or for added data, or refuse one that is no safe file name."""
    if not NAME.fullmatch(name):
        raise InputError(f"{name!r} cannot be a name: use up to 80 letters, digits and _ . -")
    return name


def place_of(kind: Kind, name: str) -> Path:
    """Return where something of this name is kept: a file for vectors, else a folder."""
    ending = ".safetensors" if kind == "vectors" else ""
    return home() / "added" / kind / (check_name(name) + ending)


def added(kind: Kind) -> dict[str, Path]:
    """Return everything of one kind in the library, by name."""
    paths = sorted((home() / "added" / kind).glob("[!.]*"))
    return {path.name.removesuffix(".safetensors"): path for path in paths}


def locate(kind: Kind, given: str | PathLike[str]) -> Path:
    """Return the file or folder that a user means by a path, or by a name in the library.

    For `hf:NAME` that is the model's folder, which is downloaded first if need be.
    """
    if kind == "vectors" and isinstance(given, str) and given.startswith(hub.PREFIX):
        return hub.fetch_model(given)
    # Unlike pathlib, os.path answers False for a name that no file could have.
    path = os.path.expanduser(given)  # noqa: PTH111
    is_file, is_folder = os.path.isfile(path), os.path.isdir(path)  # noqa: PTH112, PTH113
    is_usual_path = is_file if kind == "vectors" else is_folder
    if not is_usual_path and str(given) in added(kind):
        return added(kind)[str(given)]
    if is_file or is_folder:
        return Path(path).absolute() if is_file else Path(path).resolve()
    known = f" Added so far: {', '.join(added(kind))}." if added(kind) else ""
    what = "file or folder" if kind == "vectors" else "folder or file"
    raise InputError(f"There is no {what} {str(given)!r}, and no added {kind} of that name.{known}")


def open_gold(
    dictionaries: str | PathLike[str] | None = None, languages: Sequence[str] = ()
) -> Gold:
    """Open a folder of dictionaries, one file, a collection, "identical", or the bundled ones.

    The run's `languages` are needed for one file whose name does not say what it is for.
    """
    if dictionaries is None:
        return Gold()
    if dictionaries == "identical" and "identical" not in added("dictionaries"):
        return Gold(IDENTICAL)
    path = locate("dictionaries", dictionaries)
    if path.is_file():
        return Gold(path, languages=tuple(languages))
    return Gold(path, both_ways=path in added("dictionaries").values())


def covering(languages: Sequence[str], collections: Mapping[str, Path]) -> list[str]:
    """Name those of some collections that have a dictionary for two of the languages."""
    return [
        name
        for name, folder in collections.items()
        if any(Gold(folder, both_ways=True).test_file(*pair) for pair in combinations(languages, 2))
    ]


def describe_vectors(name: str) -> dict[str, Any]:
    """Return the report on added vectors, as `inspect` gave it, with their `origin`."""
    return read_notes(place_of("vectors", name))


def check_free(kind: Kind, name: str) -> None:
    """Refuse a name that is taken."""
    if os.path.lexists(place_of(kind, name)):
        raise InputError(
            f"{name!r} already exists among the added {kind}. Replace it, or choose another name."
        )


def add_vectors(
    name: str, reading: Reading, origin: str, asked: int, replace: bool = False, language: str = ""
) -> Path:
    """Keep vectors under a name. The `reading` keeps case, so each run can choose for itself."""
    vocabulary = reading.vocabulary(Spelling(name, keep_case=True))
    notes = reading.report() | {"origin": origin, "asked": asked, "language": language}
    with _changing("vectors", name) as path:
        if not replace:
            check_free("vectors", name)
        with replacing(path) as draft:
            write_vocabulary(draft, vocabulary, notes=notes, examples=reading.examples)
    return path


def add_gold(
    kind: Kind,
    collection: str,
    pair: Pair,
    qualifier: str,
    rows: Iterable[Iterable[object]],
    replace: bool = False,
) -> Path:
    """Keep a pair's dictionary or similarity set in a collection, as a tab-separated file.

    `qualifier` follows the pair in the name: a dictionary's part, or a similarity set's title.
    """
    file_name = check_name(f"{pair_name(*map(_file_label, pair))}{qualifier}") + ".txt"
    text = "".join("\t".join(quoted(str(cell)) for cell in row) + "\n" for row in rows)
    new = GoldName.parse(file_name)
    with _changing(kind, collection) as folder:
        for path in data_files(folder):
            old = GoldName.parse(path.name)
            if old.is_for(*new.words[:2]) and (old.words[2:], old.part) == (
                new.words[2:],
                new.part,
            ):
                if not replace:
                    raise InputError(
                        f"{path.name} already exists in {collection!r}. "
                        "Replace it, or add this file to another collection."
                    )
                file_name = path.name
        write_atomically(folder / file_name, text.encode())
    return folder / file_name


def rename(kind: Kind, name: str, new_name: str) -> Path:
    """Give added vectors or a collection another name. What was shared stays shared."""
    with _changing(kind, new_name) as new_path:
        path = _existing(kind, name)
        check_free(kind, new_name)
        if is_shared(kind, name):  # First, so that a kill leaves it shared under either name.
            _sharing_note(kind, new_name).touch()
        path.rename(new_path)
        _sharing_note(kind, name).unlink(missing_ok=True)
    return new_path


def remove(kind: Kind, name: str, file_name: str | None = None) -> None:
    """Remove added vectors, a collection, or one file of a collection."""
    with _changing(kind, name):
        path = _existing(kind, name)
        if file_name is not None:
            files = {file.name: file for file in data_files(path)}
            if file_name not in files:
                raise InputError(f"{name!r} has no file {file_name!r}.")
            path = files[file_name] if len(files) > 1 else path  # No empty collection is left.
        with draft_folder(place_of(kind, name).parent) as wastebasket:
            path.rename(wastebasket / path.name)


def share(kind: Kind, name: str, shared: bool = True) -> None:
    """Let the app's visitors use added vectors or a collection, or stop that."""
    with _changing(kind, name):
        _existing(kind, name)
        if shared:
            _sharing_note(kind, name).touch()
        else:
            _sharing_note(kind, name).unlink(missing_ok=True)


def is_shared(kind: Kind, name: str) -> bool:
    """Return whether visitors may use what has this name. Any text may be asked about."""
    return name in added(kind) and _sharing_note(kind, name).exists()


def shared(kind: Kind) -> dict[str, Path]:
    """Return what visitors may use of one kind, by name."""
    return {name: path for name, path in added(kind).items() if _sharing_note(kind, name).exists()}


@contextmanager
def _changing(kind: Kind, name: str) -> Iterator[Path]:
    """Hold the library's lock, and yield the place of one name.

    A name that is free has no sharing note before or afterwards, so that what is added under the
    name of something removed is private.
    """
    path = place_of(kind, name)
    path.parent.mkdir(parents=True, exist_ok=True)

    def forget_if_free() -> None:
        if not path.exists():
            _sharing_note(kind, name).unlink(missing_ok=True)

    with FileLock(home() / "added" / ".lock"):
        forget_if_free()
        try:
            yield path
        except PermissionError as error:  # On Windows, also while its vectors are mapped.
            raise InputError(f"{name!r} is in use or read-only, and was not changed.") from error
        forget_if_free()


def _existing(kind: Kind, name: str) -> Path:
    if name not in added(kind):
        raise InputError(f"There are no added {kind} called {name!r}.")
    return added(kind)[name]


def _sharing_note(kind: Kind, name: str) -> Path:
    return home() / "added" / kind / f".{name}.shared"


def _file_label(language: str) -> str:
    """Return a language as one word of a file's name: as given if it can be, else by its code."""
    if re.fullmatch(r"\w+", language):
        return language
    listed = find_language(language)
    return re.sub(r"\W+", "_", listed.code if listed else language)
