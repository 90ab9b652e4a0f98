"""Writing vectors in word2vec's text and binary formats, and as Embedding Projector's TSV."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from umwe.core.linalg import Matrix
from umwe.data.files.atomic import replacing

BLOCK = 256
# Each number is 10 bytes: a sign, 7 digits with a point after the first, and a separator.
HEADS = np.array([b"%s%d.%02d" % (s, *divmod(n, 100)) for s in (b"\0", b"-") for n in range(1000)])
TAILS = np.array([b"%04d" % n for n in range(10_000)])
NUMBER = np.dtype([("head", "S5"), ("tail", "S4"), ("end", "S1")])


def write_vec(path: Path, words: Sequence[str], vectors: Matrix) -> None:
    _write(path, words, vectors, _text_rows(vectors, b" "))


def write_bin(path: Path, words: Sequence[str], vectors: Matrix) -> None:
    _write(path, words, vectors, (row.tobytes() for row in vectors.astype("<f4", copy=False)))


def write_tsv(path: Path, parts: Iterable[Matrix]) -> None:
    with replacing(path) as draft, draft.open("wb", 2**20) as file:
        for vectors in parts:
            file.writelines(row + b"\n" for row in _text_rows(vectors, b"\t"))


def single_tokens(words: Sequence[str]) -> list[str]:
    """These formats cannot hold a space in a word. It becomes _, and never another word."""
    taken, tokens = set(words), list(words)
    for row, word in enumerate(words):
        if " " in word or "\t" in word:
            token = word.replace(" ", "_").replace("\t", "_")
            while token in taken:
                token += "_"
            taken.add(token)
            tokens[row] = token
    return tokens


def _write(path: Path, words: Sequence[str], vectors: Matrix, rows: Iterable[bytes]) -> None:
    with replacing(path) as draft, draft.open("wb", 2**20) as file:
        file.write(b"%d %d\n" % vectors.shape)
        file.writelines(
            b"%s %s\n" % (w.encode(), row) for w, row in zip(single_tokens(words), rows)
        )


def _text_rows(vectors: Matrix, separator: bytes) -> Iterator[bytes]:
    """To six decimals. Looking digits up is ten times faster than formatting them."""
    for start in range(0, len(vectors), BLOCK):
        block = vectors[start : start + BLOCK]
        millionths = np.rint(np.abs(block) * np.float64(1e6))
        if not millionths.max() < 1e7:
            yield from (separator.join(b"%.6f" % x for x in row) for row in block.tolist())
            continue
        heads, tails = np.divmod(millionths.astype(np.uint32), np.uint32(10_000))
        text = np.empty(block.shape, NUMBER)
        text["head"], text["tail"] = HEADS.take(heads + 1000 * (block < 0)), TAILS.take(tails)
        text["end"], text["end"][:, -1] = separator, b"\n"
        yield from text.tobytes().translate(None, b"\0").splitlines()
