"""The table of input formats, and how a file's format is told from its content.

To add a format, write a module with a function that recognises it and one that opens it, and add
a row to `FORMATS`. `inspect`, `add`, `train`, Python and the app all go through this table.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from umwe.core.errors import InputError
from umwe.data.corpora.corpus import open_corpus
from umwe.data.corpora.documents import JSON, is_text
from umwe.data.dictionaries.bilingual import is_dictionary, read_dictionary
from umwe.data.dictionaries.similarity_sets import is_similarity_set, read_similarities
from umwe.data.dictionaries.word_lists import is_word_counts
from umwe.data.files.input_file import InputFile, open_input
from umwe.data.models.embeddings import is_model, open_model
from umwe.data.vectors.fasttext import is_fasttext_model, open_fasttext
from umwe.data.vectors.numpy_files import is_numpy_file, open_numpy
from umwe.data.vectors.rows import ReadRequest, RowStream
from umwe.data.vectors.stored import is_stored_vocabulary, open_stored
from umwe.data.vectors.text import is_text_vectors, open_text
from umwe.data.vectors.word2vec import is_word2vec_binary, open_word2vec

Kind = Literal["vectors", "dictionaries", "similarity"]
"""What an input gives: vectors to align, or one of the two kinds of gold data."""


@dataclass(frozen=True)
class InputFormat:
    """A format that can be read."""

    name: str
    recognises: Callable[[InputFile], bool]
    open: Callable[[InputFile, ReadRequest], RowStream] | None = None
    """Opens the input as rows of vectors. Gold data has no such reader."""
    kind: Kind = "vectors"


@dataclass(frozen=True)
class Refusal:
    """A kind of input that people try and that cannot be used, with the way out."""

    recognises: Callable[[InputFile], bool]
    complaint: str


def _begins(pattern: bytes) -> Callable[[InputFile], bool]:
    return lambda file: bool(re.match(pattern, file.head))


# The first row that recognises an input decides.
FORMATS: tuple[InputFormat | Refusal, ...] = (
    InputFormat("umwe", is_stored_vocabulary, open_stored),
    InputFormat("Hugging Face model", is_model, open_model),
    InputFormat("NumPy array", is_numpy_file, open_numpy),
    Refusal(
        _begins(rb"\x80[\x02-\x05]"),
        "is a pickle, such as gensim's .kv or .model, and could run code if opened. "
        "Load it yourself, and pass the object or write it with save_word2vec_format.",
    ),
    Refusal(
        _begins(rb"\xd0\xcf\x11\xe0|%PDF-|\{\\rtf"),
        "is an old Office file, a PDF or rich text. Save it as .xlsx, CSV or plain UTF-8 text.",
    ),
    Refusal(
        _begins(rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd"),
        "is packed with 7-Zip, RAR or Zstandard. Unpack it first.",
    ),
    InputFormat("fastText model", is_fasttext_model, open_fasttext),
    InputFormat("word2vec binary", is_word2vec_binary, open_word2vec),
    Refusal(
        lambda file: file.suffix == ".xlsx" and is_text_vectors(file),
        "is a workbook of vectors. Save it as CSV.",
    ),
    InputFormat("text", is_text_vectors, open_text),
    Refusal(_begins(JSON), "is JSON. Save its text as plain text, or its pairs as CSV."),
    InputFormat("running text", is_text, open_corpus),
    Refusal(
        lambda file: file.is_folder,
        "is a folder that holds neither a Hugging Face model nor running text. Name a file in it.",
    ),
    Refusal(lambda file: not file.lines, "is empty."),
    Refusal(
        lambda file: any(re.search("[\0-\x08]", line) for line in file.lines),
        "is neither UTF-8 text nor binary vectors as word2vec and fastText write them. Save text "
        "as UTF-8. GloVe's binary output holds no words: use its text output.",
    ),
    Refusal(is_word_counts, "looks like word counts. Give it with the vectors that it sorts."),
    InputFormat("similarity set", is_similarity_set, kind="similarity"),
    InputFormat("word list", is_dictionary, kind="dictionaries"),
)


def identify(file: InputFile) -> InputFormat:
    """Return an input's format, or raise an error that says why it cannot be used."""
    for entry in FORMATS:
        if entry.recognises(file):
            if isinstance(entry, Refusal):
                raise InputError(f"{file.name} {entry.complaint}")
            return entry
    raise InputError(f"{file.name} is in no format that can be read.")


def kind_of(path: Path) -> Kind:
    """Return whether a file or folder gives vectors, a dictionary or a similarity set."""
    with open_input(path) as file:
        return identify(file).kind


def count_entries(path: Path, kind: Literal["dictionaries", "similarity"]) -> int:
    """Read a dictionary or a similarity set, and return how many pairs it holds."""
    if kind == "similarity":
        return len(read_similarities(path).scores)
    return len(read_dictionary(path).pairs)
