"""Turn files that `torch.save` wrote of one matrix into a safetensors file, running no code.

python -m umwe.training.runtime.torch_files OUT FILE ...
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch

from umwe.data.files.tensors import pack

_reconstruct = np.empty(0).__reduce__()[0]
ARRAYS: list[Any] = [np.ndarray, np.dtype, np.dtypes.Float32DType, np.dtypes.Float64DType]
ARRAYS += [(_reconstruct, f"numpy.{core}.multiarray._reconstruct") for core in ("core", "_core")]


def main(out: str, *paths: str) -> None:
    """Write the matrices to `out`, named by their places among the `paths`."""
    matrices = {}
    for number, path in enumerate(paths):
        try:
            with torch.serialization.safe_globals(ARRAYS):
                loaded = torch.load(path, "cpu", weights_only=True, encoding="latin1")
            matrices[str(number)] = np.asarray(loaded, np.float32)
        except Exception:  # A damaged pickle can raise anything.
            sys.exit(f"{Path(path).name} is damaged, or holds more than a matrix. It was not run.")
    Path(out).write_bytes(pack(matrices))


if __name__ == "__main__":
    main(*sys.argv[1:])
