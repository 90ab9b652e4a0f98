"""Named arrays in safetensors files, with matrices optionally stored as small integers."""

import json
import math
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from umwe.core.errors import InputError
from umwe.data.files import compact

SCALES = ":scales"


def pack(arrays: Mapping[str, np.ndarray], notes: object = None) -> bytes:
    return safetensors.numpy.save(_contiguous(arrays), _metadata(notes))


def write_tensors(path: Path, arrays: Mapping[str, np.ndarray], notes: object = None) -> None:
    """For arrays too large to copy. It is not atomic."""
    try:
        safetensors.numpy.save_file(_contiguous(arrays), path, _metadata(notes))
    except safetensors.SafetensorError as error:
        raise InputError(f"Nothing more can be written in {path.parent}: {error}.") from error


def quantised(name: str, matrix: np.ndarray) -> dict[str, np.ndarray]:
    """Round a matrix to 8-bit integers, with one scale a row. `read_tensors` undoes it."""
    scales = np.maximum(np.abs(matrix).max(1, keepdims=True), 1e-12).astype(np.float32) / 127
    return {name: np.rint(matrix / scales).astype(np.int8), name + SCALES: scales}


def read_tensors(
    path: Path, prefix: str | tuple[str, ...] = "", rows: int | None = None
) -> dict[str, np.ndarray]:
    """The arrays whose names start with `prefix`, floats as float32, cut to `rows` rows."""
    arrays = {}
    with _opened(path) as file:
        for name in file.keys():  # noqa: SIM118 (not a dict)
            if name.startswith(prefix):
                part = file.get_slice(name)
                whole = rows is None or rows >= part.get_shape()[0]
                arrays[name] = file.get_tensor(name) if whole else part[:rows]
        arrays = compact.decode(arrays)
    for name in [name.removesuffix(SCALES) for name in arrays if name.endswith(SCALES)]:
        arrays[name] = _steps(arrays[name]) * arrays.pop(name + SCALES)
    return {n: a.astype(np.float32) if a.dtype == np.float16 else a for n, a in arrays.items()}


def map_matrix(path: Path, name: str, rows: int | None = None) -> np.ndarray:
    """Memory-mapped where it is stored as float32, so that only the rows in use are read."""
    with _opened(path), path.open("rb") as file:
        size = int.from_bytes(file.read(8), "little")
        entry = json.loads(file.read(size))[name]
    if entry["dtype"] != "F32" or not math.prod(entry["shape"]):
        return read_tensors(path, name, rows)[name]
    start = 8 + size + entry["data_offsets"][0]
    return np.asarray(np.memmap(path, np.float32, "r", start, tuple(entry["shape"])))[:rows]


def shape_of(path: Path, name: str) -> list[int]:
    with _opened(path) as file:
        return file.get_slice(name).get_shape()


def tensor_names(path: Path) -> list[str]:
    with _opened(path) as file:
        return [name.removesuffix(compact.SUFFIX) for name in file.keys()]  # noqa: SIM118


def read_notes(path: Path) -> Any:
    with _opened(path) as file:
        return json.loads((file.metadata() or {}).get("notes", "null"))


def _steps(stored: np.ndarray) -> np.ndarray:
    """Return 8-bit integers as they are, and unpack the 6-bit ones of format 1's demo runs."""
    if stored.dtype == np.int8:
        return stored
    bits = np.unpackbits(stored, axis=1).reshape(len(stored), -1, 6)
    return (bits @ 2 ** np.arange(5, -1, -1, dtype=np.uint8)).view(np.int8) - 32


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
