"""Reads a Hugging Face model's folder as word vectors: the input embeddings of its whole words.

Only safetensors weights and the tokenizer's list of tokens are read, so no code or pickle is run.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
import safetensors

from umwe.core.errors import InputError
from umwe.core.linalg import Matrix
from umwe.core.settings.config import USUAL_WORDS
from umwe.core.vocabulary import Spelling
from umwe.data.files.input_file import InputFile
from umwe.data.files.opening import opened
from umwe.data.files.tensors import find_array
from umwe.data.models.tokenizers import TOKENIZER_FILES, find_tokenizer, whole_words
from umwe.data.vectors.arrays import open_matrix
from umwe.data.vectors.rows import ReadRequest, RowStream, check_dimensions
from umwe.data.vectors.stored import is_stored_vocabulary

# What the families of models call their input embeddings. An earlier name wins.
EMBEDDING_NAMES = (
    *("word_embeddings", "wte", "shared", "embed_tokens", "embed_in", "tok_embeddings"),
    *("token_embedding", "word_embedding", "embeddings", "embedding"),
)
# Further down, a tokenizer's "words" are more and more often names and the beginnings of words.
USUAL_MODEL_WORDS = 8000
# bfloat16 is the upper half of a float32, and NumPy has no type for it.
STORED_TYPES = {"F64": "<f8", "F32": "<f4", "F16": "<f2", "BF16": "<u2"}


def is_model(file: InputFile) -> bool:
    """Return whether an input is a model's folder, or the weights file in one."""
    if file.is_folder:
        has_weights = any(file.path.glob("*.safetensors")) or any(file.path.glob("*model*.bin"))
        has_config = (file.path / "config.json").is_file()
        has_tokenizer = find_tokenizer(file.path) is not None
        return has_weights + has_config + has_tokenizer >= 2  # `open_model` names what is missing.
    return file.suffix == ".safetensors" and not is_stored_vocabulary(file)


def open_model(file: InputFile, request: ReadRequest) -> RowStream:
    """Offer the embeddings of a model's whole-word tokens as a stream of rows."""
    folder = file.path if file.is_folder else file.path.parent
    weights = sorted(folder.glob("*.safetensors")) if file.is_folder else [file.path]
    if not weights:
        raise no_safetensors(file.name)
    files = {tensor: path for path in weights for tensor in _tensor_names(path)}
    tensor = input_embeddings_among(file.name, files)
    tokenizer = find_tokenizer(folder)
    if tokenizer is None:
        raise no_tokenizer(file.name)
    skipped = Counter[str]()
    entries = whole_words(tokenizer, skipped)
    if not entries:
        raise InputError(f"{file.name}: its tokenizer has no whole words.")
    if request.limit == USUAL_WORDS:  # The user has not chosen a number.
        usual = _first_words(entries, request.spelling)
        reason = f"word after the first {USUAL_MODEL_WORDS:,}, which --max-vocab would read"
        skipped[reason], entries = len(entries) - len(usual), usual
    words, rows = zip(*entries)
    stream = open_matrix(file.name, words, _read_rows(files[tensor], tensor, np.array(rows)))
    details = {"tensor": tensor, "files": [files[tensor].name, tokenizer.name]}
    return replace(stream, skipped=skipped, details=details)


def input_embeddings_among(name: str, tensors: Iterable[str]) -> str:
    """Return which of a model's tensors holds its input embeddings."""
    shortest_first = sorted(tensors, key=len)
    for wanted in EMBEDDING_NAMES:
        for tensor in shortest_first:
            if re.search(rf"(^|\.){wanted}(\.weight)?$", tensor):
                return tensor
    raise InputError(
        f"{name} has no input embeddings among its tensors ({', '.join(shortest_first[:5])}). "
        "Save the matrix as .npy, with its words in a text file of the same name."
    )


def no_safetensors(name: str) -> InputError:
    """Return the error for a model whose weights are missing, or only pickled."""
    return InputError(
        f"{name} has no .safetensors weights. A pytorch_model.bin is a pickle, and could run code "
        "if opened: load the model yourself, and save it again with save_pretrained."
    )


def no_tokenizer(name: str) -> InputError:
    """Return the error for a model whose tokens are not listed."""
    return InputError(
        f"{name} is a model with no tokenizer beside its weights, so its words are unknown. "
        f"Its folder needs one of {', '.join(TOKENIZER_FILES)}."
    )


def _first_words(entries: list[tuple[str, int]], spelling: Spelling) -> list[tuple[str, int]]:
    """Return the entries up to the usual number of words that differ in a spelling."""
    seen = set()
    for number, (word, _) in enumerate(entries, 1):
        seen.add(spelling(word))
        if len(seen) == USUAL_MODEL_WORDS:
            return entries[:number]
    return entries


def _tensor_names(path: Path) -> list[str]:
    try:
        with safetensors.safe_open(path, framework="numpy") as file:
            return file.keys()
    except (OSError, safetensors.SafetensorError) as error:
        with opened(path):  # This names a Git LFS pointer or an error page as such.
            raise InputError(f"{path.name} is cut short or damaged. Download it again.") from error


def _read_rows(path: Path, tensor: str, rows: np.ndarray) -> Matrix:
    """Read some rows of a tensor as float32, without loading the others."""
    dtype, shape, start = find_array(path, tensor)
    if dtype not in STORED_TYPES or len(shape) != 2:
        raise InputError(f"{path.name}: {tensor} is {dtype} of shape {shape}, not a float matrix.")
    check_dimensions(path.name, shape[1])
    if not 0 <= rows.min() <= rows.max() < shape[0]:
        raise InputError(
            f"{path.name} has {shape[0]:,} embeddings, and the tokenizer has more tokens. "
            "They are not of the same model."
        )
    values = np.asarray(np.memmap(path, STORED_TYPES[dtype], "r", start, shape)[rows])
    if dtype == "BF16":
        return (values.astype(np.uint32) << 16).view(np.float32)
    return values.astype(np.float32, copy=False)
