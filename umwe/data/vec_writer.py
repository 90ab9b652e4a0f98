"""Writing vectors in the text format of word2vec and fastText."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from umwe.core.linalg import Matrix
from umwe.data.files import replacing

BLOCK = 4096


def write_vec(path: Path, words: Sequence[str], vectors: Matrix) -> None:
    count, dimensions = vectors.shape
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"{count} {dimensions}\n")
        for start in range(0, count, BLOCK):
            numbers = pa.array(vectors[start : start + BLOCK].round(6).ravel()).cast(pa.string())
            rows = pa.FixedSizeListArray.from_arrays(numbers, dimensions)
            lines = pc.binary_join(rows.cast(pa.list_(pa.string())), " ").to_pylist()
            # The format has no way to write a space inside a word.
            names = (word.replace(" ", "_") for word in words[start : start + BLOCK])
            file.writelines(f"{name} {line}\n" for name, line in zip(names, lines))
