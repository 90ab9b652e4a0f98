"""Write and read named arrays as safetensors files, with checksums and optional quantisation."""

import json
import math
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors
import safetensors.numpy

from umwe.core.errors import InputError, UmweError
from umwe.data.files import compact

SCALES = ":scales"
CHECKSUMS = "crc32"


class StoredArray(NamedTuple):
    """An array's type as safetensors names it, its shape, and the place of its first byte."""

    dtype: str
    shape: tuple[int, ...]
    start: int


def pack(arrays: Mapping[str, np.ndarray], notes: object = None) -> bytes:
    """Return the bytes of a file that holds the arrays, their checksums and any JSON `notes`."""
    arrays = _contiguous(arrays)
    checksums = {name: zlib.crc32(arrays[name].data) for name in sorted(arrays)}
    metadata = {CHECKSUMS: json.dumps(checksums)} | (_metadata(notes) or {})
    return safetensors.numpy.save(arrays, metadata)


def write_tensors(path: Path, arrays: Mapping[str, np.ndarray], notes: object = None) -> None:
    """Write arrays that are too large to copy straight to `path`, with no checksums."""
    try:
        safetensors.numpy.save_file(_contiguous(arrays), path, _metadata(notes))
    except safetensors.SafetensorError as error:
        raise UmweError(f"Nothing more can be written in {path.parent}: {error}.") from error


def quantised(name: str, matrix: np.ndarray, six_bits: bool = False) -> dict[str, np.ndarray]:
    """Round a matrix to 8-bit or 6-bit integers, with one scale a row. `read_tensors` undoes it."""
    largest = np.maximum(np.abs(matrix).max(1, keepdims=True), 1e-12).astype(np.float32)
    scales = largest / (31 if six_bits else 127)
    steps = np.rint(matrix / scales).astype(np.int8)
    if six_bits:  # Four numbers in three unsigned bytes.
        bits = np.unpackbits((steps + 32).view(np.uint8)[..., None], axis=2)[..., 2:]
        return {name: np.packbits(bits.reshape(len(matrix), -1), axis=1), name + SCALES: scales}
    return {name: steps, name + SCALES: scales}


def read_tensors(
    path: Path, prefix: str | tuple[str, ...] = "", rows: int | None = None
) -> dict[str, np.ndarray]:
    """Read the first `rows` rows of the arrays whose names start with `prefix`.

    Floats come back as float32. An array that is read whole is checked against its checksum.
    """
    arrays = {}
    with _opened(path) as file:
        checksums = _checksums(file)
        for name in file.keys():  # noqa: SIM118 (not a dict)
            if name.startswith(prefix):
                part = file.get_slice(name)
                whole = rows is None or rows >= part.get_shape()[0]
                arrays[name] = _checked(file, name, checksums) if whole else part[:rows]
        arrays = compact.decode(arrays)
    for name in [name.removesuffix(SCALES) for name in arrays if name.endswith(SCALES)]:
        arrays[name] = _steps(arrays[name]) * arrays.pop(name + SCALES)
    return {n: a.astype(np.float32) if a.dtype == np.float16 else a for n, a in arrays.items()}


def verify_checksums(path: Path) -> bool:
    """Raise an InputError if any array is damaged. Return False if the file has no checksums."""
    with _opened(path) as file:
        checksums = _checksums(file)
        for name in checksums:
            _checked(file, name, checksums)
    return bool(checksums)


def map_matrix(path: Path, name: str, rows: int | None = None) -> np.ndarray:
    """Open one array. A float32 array is memory-mapped, so only the rows in use are read."""
    stored = find_array(path, name)
    if stored.dtype != "F32" or not math.prod(stored.shape):
        return read_tensors(path, name, rows)[name]
    return np.asarray(np.memmap(path, np.float32, "r", stored.start, stored.shape))[:rows]


def find_array(path: Path, name: str) -> StoredArray:
    """Return where an array lies in its file, which the safetensors library does not tell."""
    with _opened(path), path.open("rb") as file:
        header_size = int.from_bytes(file.read(8), "little")
        entry = json.loads(file.read(header_size))[name]
    start = 8 + header_size + entry["data_offsets"][0]
    return StoredArray(entry["dtype"], tuple(entry["shape"]), start)


def shape_of(path: Path, name: str) -> list[int]:
    """Return an array's shape, without reading the array."""
    with _opened(path) as file:
        stored = file.get_slice(name)
        shape = stored.get_shape()
        is_six_bits = stored.get_dtype() == "U8" and name + SCALES in file.keys()  # noqa: SIM118
    return [shape[0], shape[1] * 8 // 6] if is_six_bits else shape


def tensor_names(path: Path) -> list[str]:
    """List the arrays in a file."""
    with _opened(path) as file:
        return [name.removesuffix(compact.SUFFIX) for name in file.keys()]  # noqa: SIM118


def read_notes(path: Path) -> Any:
    """Return the notes that were written with the arrays, or None."""
    with _opened(path) as file:
        return json.loads((file.metadata() or {}).get("notes", "null"))


def _steps(stored: np.ndarray) -> np.ndarray:
    """Return 8-bit integers as they are, and unpack 6-bit ones."""
    if stored.dtype == np.int8:
        return stored
    bits = np.unpackbits(stored, axis=1).reshape(len(stored), -1, 6)
    return (bits @ 2 ** np.arange(5, -1, -1, dtype=np.uint8)).view(np.int8) - 32


def _checksums(file: Any) -> dict[str, int]:
    return json.loads((file.metadata() or {}).get(CHECKSUMS, "{}"))


def _checked(file: Any, name: str, checksums: Mapping[str, int]) -> np.ndarray:
    array = file.get_tensor(name)
    if checksums and checksums[name] != zlib.crc32(array.data):
        raise ValueError(f"{name} does not match its checksum")
    return array


def _contiguous(arrays: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    # safetensors writes an array's memory as it lies, whatever its strides.
    return {name: np.require(array, requirements="C") for name, array in arrays.items()}


def _metadata(notes: object) -> dict[str, str] | None:
    return None if notes is None else {"notes": json.dumps(notes)}


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        with safetensors.safe_open(path, framework="numpy") as file:
            yield file
    except (OSError, KeyError, ValueError, zlib.error, safetensors.SafetensorError) as error:
        raise InputError(f"The file {path.name} is missing or damaged.") from error
