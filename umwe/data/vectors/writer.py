"""Write vectors in word2vec's text and binary formats, and as the Embedding Projector's TSV."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from umwe.core.linalg import Matrix
from umwe.data.files.atomic import replacing

BLOCK = 256
# A number is written as 10 bytes: its sign and first three digits (the head), four more digits
# (the tail), and a separator. A positive number's sign is a null byte, which is removed later.
HEADS = np.array([b"%s%d.%02d" % (s, *divmod(n, 100)) for s in (b"\0", b"-") for n in range(1000)])
TAILS = np.array([b"%04d" % n for n in range(10_000)])
NUMBER = np.dtype([("head", "S5"), ("tail", "S4"), ("end", "S1")])

Vectors = Matrix | Iterable[Matrix]
"""One matrix, or its rows in blocks, so that a large vocabulary need not fit in memory."""


def write_vec(path: Path, words: Sequence[str], vectors: Vectors) -> None:
    """Write word2vec's text format, which fastText calls .vec, to six decimals."""
    dimensions, blocks = _blocks(vectors)
    _write(path, words, dimensions, (row for block in blocks for row in _text_rows(block, b" ")))


def write_bin(path: Path, words: Sequence[str], vectors: Vectors) -> None:
    """Write word2vec's binary format."""
    dimensions, blocks = _blocks(vectors)
    rows = (row.tobytes() for block in blocks for row in block.astype("<f4", copy=False))
    _write(path, words, dimensions, rows)


def write_tsv(path: Path, blocks: Iterable[Matrix]) -> None:
    """Write one vector a line, as numbers separated by tabs, with no words and no header."""
    with replacing(path) as draft, draft.open("wb", 2**20) as file:
        for block in blocks:
            file.writelines(row + b"\n" for row in _text_rows(block, b"\t"))


def single_tokens(words: Sequence[str]) -> list[str]:
    """Replace the spaces in words, which these formats cannot hold, with underscores.

    A word that would then equal another one gets further underscores at its end.
    """
    taken, tokens = set(words), list(words)
    for row, word in enumerate(words):
        if " " in word or "\t" in word:
            token = word.replace(" ", "_").replace("\t", "_")
            while token in taken:
                token += "_"
            taken.add(token)
            tokens[row] = token
    return tokens


def _blocks(vectors: Vectors) -> tuple[int, Iterator[Matrix]]:
    """Return the number of dimensions, which the header needs, and the blocks of rows."""
    blocks = iter([vectors] if isinstance(vectors, np.ndarray) else vectors)
    first = next(blocks)
    return first.shape[1], chain([first], blocks)


def _write(path: Path, words: Sequence[str], dimensions: int, rows: Iterable[bytes]) -> None:
    with replacing(path) as draft, draft.open("wb", 2**20) as file:
        file.write(b"%d %d\n" % (len(words), dimensions))
        for word, row in zip(single_tokens(words), rows):
            file.write(b"%s %s\n" % (word.encode(), row))


def _text_rows(vectors: Matrix, separator: bytes) -> Iterator[bytes]:
    """Yield each row as text. Looking the digits up is ten times faster than formatting them."""
    for start in range(0, len(vectors), BLOCK):
        block = vectors[start : start + BLOCK]
        millionths = np.rint(np.abs(block) * np.float64(1e6))
        if not millionths.max() < 1e7:  # The tables end at 9.999999.
            yield from (separator.join(b"%.6f" % x for x in row) for row in block.tolist())
            continue
        heads, tails = np.divmod(millionths.astype(np.uint32), np.uint32(10_000))
        text = np.empty(block.shape, NUMBER)
        text["head"], text["tail"] = HEADS.take(heads + 1000 * (block < 0)), TAILS.take(tails)
        text["end"], text["end"][:, -1] = separator, b"\n"
        yield from text.tobytes().translate(None, b"\0").splitlines()
