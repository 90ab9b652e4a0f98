"""The Data page's first step: what the user has, and the upload or path that gives it."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from umwe.core.errors import InputError
from umwe.ui.common.choices import choose_one, keep
from umwe.ui.common.text import typed_path
from umwe.ui.common.uploads import safe_name
from umwe.workspace.library import locate

MOST_UPLOADS = 64
_UPLOADS = "data uploads"


class Door(NamedTuple):
    """One answer to "What do you have?"."""

    label: str
    explanation: str
    example: str = ""


DOORS = {
    "vectors": Door(
        "Word vectors",
        "A file for each language, from fastText, word2vec or GloVe. It may be zipped.",
        "~/Downloads/wiki.nl.vec",
    ),
    "text": Door(
        "Text",
        "Plain text for each language, as long as a Bible or longer, and about the same things.",
        "a file, or a folder of texts",
    ),
    "model": Door(
        "A model",
        "A Hugging Face model's .safetensors file together with its tokenizer.json.",
        "its folder, or hf:distilbert/distilgpt2",
    ),
    "array": Door(
        "An array",
        "A NumPy .npy together with its list of words, or a .npz that holds both.",
        "nl.npy, beside nl.txt",
    ),
    "list": Door(
        "A word list or sheet",
        "Words and their translations, to test with or learn from; or a workbook that you edited.",
        "my-words.xlsx",
    ),
    "result": Door(
        "A run, or another tool's result",
        "A run's zip, a MUSE or UMWE folder, or vectors that VecMap or fastText aligned.",
        "dumped/debug/my-experiment",
    ),
    "language": Door(
        "Only a language's name",
        "That is enough: fastText publishes word vectors for 157 languages. This needs internet.",
    ),
}


@dataclass
class _Uploads:
    """One tab's uploads as files in a temporary folder, where they stay while they are read."""

    round: int = 0
    """Part of the widgets' keys. A new round empties them."""
    temporary: tempfile.TemporaryDirectory[str] = field(default_factory=tempfile.TemporaryDirectory)
    written: dict[Path, str] = field(default_factory=dict)
    """Each file's upload id."""
    done: set[str] = field(default_factory=set)

    def mirror(self, uploads: Sequence[Any]) -> list[Path]:
        """Make the folder hold these uploads. Of two with one name, the later counts."""
        folder = Path(self.temporary.name) / "upload"
        folder.mkdir(exist_ok=True)
        wanted = {folder / safe_name(upload): upload for upload in uploads}
        for path in self.written.keys() - wanted.keys():
            path.unlink()
            del self.written[path]
        for path, upload in wanted.items():
            if self.written.get(path) != upload.file_id:
                path.write_bytes(upload.getbuffer())
                self.written[path] = upload.file_id
        return [path for path in wanted if self.written[path] not in self.done]


def choose_door() -> str:
    """Draw the doors, with a sentence on the chosen one, and return its key."""
    door = choose_one(
        "What do you have?",
        "have",
        list(DOORS),
        widget=st.pills,
        format_func=lambda key: DOORS[key].label,
        required=True,
        label_visibility="collapsed",
        wrap=True,
    )
    st.markdown(DOORS[door].explanation)
    return door


def choose_files(door: str) -> list[Path]:
    """Ask for files, and return the sources among them. An upload comes before a typed path."""
    uploaded, typed = ask_for_files(door, st.text_input)
    if not uploaded:
        with st.spinner("Fetching"):
            return [locate("vectors", typed)] if typed else []
    if len(uploaded) == 1:
        return uploaded
    if door == "model" or any(path.suffix == ".safetensors" for path in uploaded):
        return [uploaded[0].parent]
    if door == "text" and st.checkbox("These texts are all in one language"):
        return [uploaded[0].parent]
    if any(path.suffix == ".npy" for path in uploaded):  # The other files are its lists of words.
        return [path for path in uploaded if path.suffix in (".npy", ".npz")]
    return uploaded


def ask_for_files(door: str, box: Any) -> tuple[list[Path], str]:
    """Draw the upload and the `box` for a path. Return the uploaded files, or else the text."""
    state = _uploads()
    for_upload, for_path = st.columns([3, 2])
    uploads = for_upload.file_uploader(
        "Upload", key=widget_key("upload"), accept_multiple_files=True, label_visibility="collapsed"
    )
    typed = _ask_for_path(for_path, box, door, bool(uploads))
    if len(uploads) > MOST_UPLOADS:
        raise InputError(
            f"Upload up to {MOST_UPLOADS} files at once, not {len(uploads):,}. "
            "For more, give their folder's path."
        )
    return state.mirror(uploads), "" if uploads else typed


def _ask_for_path(place: Any, box: Any, door: str, has_uploads: bool) -> str:
    """Draw the box for a path, which says so while an upload takes its place."""
    limit = st.get_option("server.maxUploadSize")
    label = f"Or a path on this machine (for folders, and files over {limit} MB)"
    with place:
        typed = box(
            "To give a path instead, remove the upload" if has_uploads else label,
            key=widget_key(f"path {box.__name__}"),
            placeholder=DOORS[door].example,
            disabled=has_uploads,
        )
    return typed_path(typed)


def widget_key(name: str) -> str:
    """Return a key for a widget that is to be empty again once its input has been added."""
    return f"data {name} {_uploads().round}"


def finish(paths: Sequence[Path] = ()) -> None:
    """Note that these files were added, and empty the first step unless other uploads wait."""
    state = _uploads()
    state.done |= {state.written[path] for path in paths if path in state.written}
    is_whole_upload = not paths or any(x.suffix == ".npy" or x.is_dir() for x in paths)
    keep("replace", None)
    if is_whole_upload or state.done >= set(state.written.values()):
        state.temporary.cleanup()
        st.session_state[_UPLOADS] = _Uploads(state.round + 1)


def _uploads() -> _Uploads:
    if _UPLOADS not in st.session_state:
        st.session_state[_UPLOADS] = _Uploads()
    return st.session_state[_UPLOADS]
