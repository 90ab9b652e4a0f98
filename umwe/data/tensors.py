"""Named arrays in safetensors files, with matrices optionally stored as 8-bit integers."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from umwe.core.errors import InputError

SCALES = ":scales"


def pack(arrays: Mapping[str, np.ndarray]) -> bytes:
    # safetensors writes an array's memory as it lies, whatever its strides.
    return safetensors.numpy.save({name: np.ascontiguousarray(a) for name, a in arrays.items()})


def quantised(name: str, matrix: np.ndarray) -> dict[str, np.ndarray]:
    """A quarter of the size, with one scale a row. `read_tensors` undoes it."""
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
    for name in [name for name in arrays if name.endswith(SCALES)]:
        scales = arrays.pop(name)
        arrays[name.removesuffix(SCALES)] = arrays[name.removesuffix(SCALES)] * scales
    return {n: a.astype(np.float32) if a.dtype == np.float16 else a for n, a in arrays.items()}


def tensor_names(path: Path) -> list[str]:
    with _opened(path) as file:
        return file.keys()


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        with safetensors.safe_open(path, framework="numpy") as file:
            yield file
    except (OSError, safetensors.SafetensorError) as error:
        raise InputError(f"The run's file {path.name} is missing or damaged.") from error
