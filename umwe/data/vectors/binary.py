"""word2vec's binary vectors, and fastText's models, both read as streams."""

import struct
from io import BufferedReader
from typing import Any

import numpy as np

from umwe.core.config import MOST_WORDS
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, Rows
from umwe.data.vectors.rows import (
    LONGEST_WORD,
    NUMBERS_PER_BLOCK,
    Block,
    Table,
    check_dimensions,
    table_of,
)

FASTTEXT_MAGIC = struct.pack("<i", 793712314)
LONGEST_NGRAM = 32


def open_word2vec(name: str, file: BufferedReader) -> Table:
    promised, dimensions = map(int, file.readline().split())
    check_dimensions(name, dimensions)

    def take(count: int) -> Block | None:
        words, rows = [], []
        for _ in range(min(count, NUMBERS_PER_BLOCK // dimensions, 20_000)):
            if (word := _until(name, file, b" ")) is None:
                break
            words.append(word.lstrip(b"\n"))
            rows.append(_exactly(name, file, 4 * dimensions))
        vectors = np.frombuffer(b"".join(rows), "<f4").reshape(-1, dimensions)
        return Block(words, vectors) if words else None

    return Table("word2vec binary", promised, take)


def open_fasttext(name: str, file: BufferedReader, limit: int) -> Table:
    """A word's vector is the mean of its own row and those of its character n-grams, which lie
    anywhere in the model. So all the words that could be wanted are worked out in one pass."""

    def unpack(layout: str) -> tuple[Any, ...]:
        return struct.unpack(layout, _exactly(name, file, struct.calcsize(layout)))

    recent = file.peek(4)[:4] == FASTTEXT_MAGIC
    version = unpack("<2i")[1] if recent else 0
    dimensions, *_, kind, buckets, shortest, longest, _, _ = unpack("<12id")
    entries, count, _, _ = unpack("<3iq")
    if not (0 < count <= entries <= MOST_WORDS and buckets >= 0 and longest <= LONGEST_NGRAM):
        raise InputError(f"{name} is not a fastText model of up to {MOST_WORDS:,} words.")
    check_dimensions(name, dimensions)
    pruned = unpack("<q")[0] if recent else -1
    words, folded = [], set[str]()
    for number in range(entries):
        word = _until(name, file, b"\0") or b""
        unpack("<qb")
        # A little beyond the limit, since some words will turn out to be repeats or unusable.
        if number < count and len(folded) < 1.05 * limit + 100:
            words.append(word)
            folded.add(word.decode(errors="replace").lower())
    if pruned >= 0 or (recent and unpack("<?")[0]):
        raise InputError(f"{name} is a compressed fastText model. Use the .bin or the .vec.")
    if unpack("<2q") != (count + buckets, dimensions):
        raise InputError(f"{name} is damaged: its matrix does not fit its vocabulary.")
    has_ngrams = buckets and not (version == 11 and kind == 3)  # Old classifiers have none.
    owners, hashes = _ngrams(words, shortest, longest if has_ngrams else 0)
    owners = np.concatenate([np.arange(len(words)), owners])
    parts = np.concatenate([np.arange(len(words)), count + hashes % max(buckets, 1)])
    vectors = _means(name, file, owners, parts, dimensions)
    return table_of("fastText model", words, vectors)._replace(promised=count)


def _ngrams(words: list[bytes], shortest: int, longest: int) -> tuple[Rows, Rows]:
    """Each n-gram's word and FNV-1a hash. All of them grow together, a byte at a time."""
    marked = [b"" if word == b"</s>" else b"<" + word + b">" for word in words]
    sizes = np.array([len(word) for word in marked])
    text = np.frombuffer(b"".join(marked) + b"<", np.int8)  # fastText hashes signed bytes.
    begins = text & -64 != -128
    starts = np.flatnonzero(begins[:-1])
    owners = np.repeat(np.arange(len(words)), sizes)[starts]
    places = starts.copy()
    ends = sizes.cumsum()[owners]
    hashes = np.full(len(starts), 2166136261, np.uint32)
    at_first, lengths, found = starts == ends - sizes[owners], np.zeros(len(starts), int), []
    found.append((owners[:0], hashes[:0]))
    while longest > 0 and len(places):
        hashes = (hashes ^ text[places].astype(np.uint32)) * np.uint32(16777619)
        places = places + 1
        lengths = lengths + begins[places]
        bracket = (lengths == 1) & (at_first | (places == ends))
        done = begins[places] & (lengths >= shortest) & ~bracket
        found.append((owners[done], hashes[done]))
        more = (lengths < longest) & (places < ends)
        places, ends, hashes, owners, at_first, lengths = (
            part[more] for part in (places, ends, hashes, owners, at_first, lengths)
        )
    all_owners, all_hashes = (np.concatenate(side).astype(np.int64) for side in zip(*found))
    return all_owners, all_hashes


def _means(name: str, file: BufferedReader, owners: Rows, parts: Rows, dimensions: int) -> Matrix:
    from scipy.sparse import csr_array

    order, sizes = parts.argsort(), np.bincount(owners)
    owners, parts = owners[order], parts[order]
    sums, step = np.zeros((len(sizes), dimensions), np.float32), 4 * NUMBERS_PER_BLOCK // dimensions
    for start in range(0, parts[-1] + 1, step):
        rows = min(step, parts[-1] + 1 - start)
        block = np.frombuffer(_exactly(name, file, 4 * rows * dimensions), "<f4")
        here = slice(*parts.searchsorted([start, start + rows]))
        touched, local = np.unique(owners[here], return_inverse=True)
        ones = np.ones(len(local), np.float32)
        uses = csr_array((ones, (local, parts[here] - start)), shape=(len(touched), rows))
        sums[touched] += uses @ block.reshape(rows, dimensions)
    sums /= sizes[:, None]
    return sums


def _until(name: str, file: BufferedReader, end: bytes) -> bytes | None:
    """The bytes before `end`, or None if the file is over."""
    word = bytearray()
    while (byte := file.read(1)) != end:
        if not byte and not word.strip():
            return None
        if not byte or len(word) > LONGEST_WORD:
            raise InputError(f"{name} is cut short or damaged: a word has no end.")
        word += byte
    return bytes(word)


def _exactly(name: str, file: BufferedReader, size: int) -> bytes:
    if len(content := file.read(size)) < size:
        raise InputError(f"{name} is cut short or damaged. Download or export it again.")
    return content
