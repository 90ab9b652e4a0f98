"""Reads the word vectors out of a fastText model (.bin), without holding the model in memory.

A word's vector is the mean of its own row and the rows of its character n-grams. Those lie
anywhere in the model's matrix, so all the words that could be wanted are summed in one pass.
"""

import re
import struct
from dataclasses import replace
from typing import Any

import numpy as np

from umwe.core import progress
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, Rows
from umwe.core.settings.config import MOST_WORDS
from umwe.data.files.input_file import InputFile
from umwe.data.vectors.rows import (
    LONGEST_WORD,
    NUMBERS_PER_BLOCK,
    ReadRequest,
    RowStream,
    check_dimensions,
    stream_matrix,
)

MAGIC = struct.pack("<i", 793712314)
# The oldest models have no magic number. They begin with their dimension and their window size.
OLDEST_BEGINNING = re.compile(rb"(?s).[\0-\x10]\0\0..\0\0")
CLASSIFIER = 3
LONGEST_NGRAM = 32
FNV_OFFSET, FNV_PRIME = 2166136261, 16777619


def is_fasttext_model(file: InputFile) -> bool:
    """Return whether a file begins as a fastText model does."""
    is_oldest = OLDEST_BEGINNING.match(file.head) and any(file.head[:2])
    return file.head.startswith(MAGIC) or bool(is_oldest)


def open_fasttext(file: InputFile, request: ReadRequest) -> RowStream:
    """Compute the vectors of a model's most frequent words, and offer them as a stream."""
    has_magic = file.head.startswith(MAGIC)
    version = _unpack(file, "<2i")[1] if has_magic else 0
    dimensions, *_, kind, buckets, shortest, longest, _, _ = _unpack(file, "<12id")
    entries, word_count, _, _ = _unpack(file, "<3iq")  # Entries are words, then labels.
    if not (0 < word_count <= entries <= MOST_WORDS and buckets >= 0 and longest <= LONGEST_NGRAM):
        raise InputError(
            f"{file.name} is binary, but not a fastText model of up to {MOST_WORDS:,} words."
        )
    check_dimensions(file.name, dimensions)
    is_pruned = has_magic and _unpack(file, "<q")[0] >= 0
    words = _read_words(file, entries, word_count, request.limit)
    if is_pruned or (has_magic and _unpack(file, "<?")[0]):
        raise InputError(f"{file.name} is a compressed fastText model. Use the .bin or the .vec.")
    if _unpack(file, "<2q") != (word_count + buckets, dimensions):
        raise InputError(f"{file.name} is damaged: its matrix does not fit its vocabulary.")

    has_ngrams = buckets and not (version == 11 and kind == CLASSIFIER)
    ngram_owners, hashes = _hash_ngrams(words, shortest, longest if has_ngrams else 0)
    own_rows = np.arange(len(words))
    owners = np.concatenate([own_rows, ngram_owners])
    rows = np.concatenate([own_rows, word_count + hashes % max(buckets, 1)])
    vectors = _mean_rows(file, owners, rows, dimensions)
    return replace(stream_matrix(words, vectors), promised=word_count)


def _read_words(file: InputFile, entries: int, word_count: int, limit: int) -> list[bytes]:
    """Read the model's whole dictionary, and return as many of its words as could be wanted."""
    words, lower_cased = [], set[str]()
    for number in range(entries):
        word = _read_until_nul(file)
        _unpack(file, "<qb")  # Its count, and whether it is a label.
        # Go a little beyond the limit, since some words will turn out to be unusable.
        if number < word_count and len(lower_cased) < 1.05 * limit + 100:
            words.append(word)
            lower_cased.add(word.decode(errors="replace").lower())
    return words


def _hash_ngrams(words: list[bytes], shortest: int, longest: int) -> tuple[Rows, Rows]:
    """Return, for every character n-gram of the words, its word's number and its FNV-1a hash.

    One n-gram starts at each character. All of them grow together, by a byte in each round.
    """
    bracketed = [b"" if word == b"</s>" else b"<" + word + b">" for word in words]
    sizes = np.array([len(word) for word in bracketed])
    text = np.frombuffer(b"".join(bracketed) + b"<", np.int8)  # fastText hashes signed bytes.
    begins_character = text & -64 != -128
    places = np.flatnonzero(begins_character[:-1])
    owners = np.repeat(np.arange(len(words)), sizes)[places]
    ends = sizes.cumsum()[owners]
    opens_word = places == ends - sizes[owners]
    hashes = np.full(len(places), FNV_OFFSET, np.uint32)
    lengths = np.zeros(len(places), int)  # In characters.
    found_owners, found_hashes = [owners[:0]], [hashes[:0]]
    while longest > 0 and len(places):
        hashes = (hashes ^ text[places].astype(np.uint32)) * np.uint32(FNV_PRIME)
        places = places + 1
        lengths = lengths + begins_character[places]
        lone_bracket = (lengths == 1) & (opens_word | (places == ends))
        complete = begins_character[places] & (lengths >= shortest) & ~lone_bracket
        found_owners.append(owners[complete])
        found_hashes.append(hashes[complete])
        growing = (lengths < longest) & (places < ends)
        places, ends, hashes, owners, opens_word, lengths = (
            array[growing] for array in (places, ends, hashes, owners, opens_word, lengths)
        )
    return np.concatenate(found_owners), np.concatenate(found_hashes).astype(np.int64)


def _mean_rows(file: InputFile, owners: Rows, rows: Rows, dimensions: int) -> Matrix:
    """Stream the model's matrix, and return for each word the mean of the rows that it owns."""
    from scipy.sparse import csr_array

    order, sizes = rows.argsort(), np.bincount(owners)
    owners, rows = owners[order], rows[order]
    sums = np.zeros((len(sizes), dimensions), np.float32)
    needed, step = rows[-1] + 1, 4 * NUMBERS_PER_BLOCK // dimensions
    for start in range(0, needed, step):
        progress.report(start / needed)
        height = min(step, needed - start)
        block = np.frombuffer(_read_exactly(file, 4 * height * dimensions), "<f4")
        inside = slice(*rows.searchsorted([start, start + height]))
        words, word_of_use = np.unique(owners[inside], return_inverse=True)
        ones = np.ones(len(word_of_use), np.float32)
        uses = csr_array((ones, (word_of_use, rows[inside] - start)), shape=(len(words), height))
        sums[words] += uses @ block.reshape(height, dimensions)
    sums /= sizes[:, None]
    return sums


def _read_until_nul(file: InputFile) -> bytes:
    word, read = bytearray(), file.stream.read
    while (byte := read(1)) != b"\0":
        if not byte or len(word) > LONGEST_WORD:
            raise InputError(f"{file.name} is cut short or damaged: a word has no end.")
        word += byte
    return bytes(word)


def _unpack(file: InputFile, layout: str) -> tuple[Any, ...]:
    return struct.unpack(layout, _read_exactly(file, struct.calcsize(layout)))


def _read_exactly(file: InputFile, size: int) -> bytes:
    content = file.stream.read(size)
    if len(content) < size:
        raise InputError(f"{file.name} is cut short or damaged. Download or export it again.")
    return content
