"""The real trainer process, on CPU numbers that behave as if they were on a GPU.

It refuses what a GPU would refuse: mixing devices, and NumPy on a device's tensor. On leaving, it
writes to $PRETEND_REPORT how often the host would have waited, and which operators ran there.
"""

import json
import os
from pathlib import Path

import torch
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves
from torch.utils.weak import WeakIdKeyDictionary

from umwe.training import process as trainer
from umwe.training.runtime.devices import Choice

GPU = torch.device("meta")
READS = {"item", "tolist", "cpu", "__bool__", "__float__", "__int__", "__index__"}
SHAPED_BY_VALUES = {"nonzero", "bincount", "unique", "masked_select"}
CHECKED_ON_HOST = {"linalg_svd", "linalg_eigh", "linalg_qr", "linalg_solve"}
TAKES_HOST_OPERANDS = {"copy_", "__getitem__", "__setitem__"}


class Generator(torch.Generator):
    def __new__(cls, device="cpu"):
        return super().__new__(cls)

    def __init__(self, device="cpu"):
        self.claimed = torch.device(device)

    @property
    def device(self):
        return self.claimed


class Operators(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.names = set()

    def __torch_dispatch__(self, operator, types, args=(), kwargs=None):
        self.names.add(operator.name().removeprefix("aten::"))
        return operator(*args, **(kwargs or {}))


class PretendGpu(TorchFunctionMode):
    def __init__(self):
        self.on_gpu, self.waits, self.operators = WeakIdKeyDictionary(), 0, Operators()

    def __torch_function__(self, function, types, args=(), kwargs=None):
        kwargs, name = dict(kwargs or {}), getattr(function, "__name__", "")
        tensors = [x for x in tree_leaves((args, kwargs)) if isinstance(x, torch.Tensor)]
        on_gpu = any(tensor in self.on_gpu for tensor in tensors)
        if function == torch.Tensor.device.__get__:
            return GPU if on_gpu else function(*args)
        self.waits += on_gpu and name in READS | SHAPED_BY_VALUES | CHECKED_ON_HOST
        if name == "cpu":
            return args[0].clone()
        if name == "to" and any(isinstance(x, torch.device) and x == GPU for x in args):
            dtypes = [x for x in args if isinstance(x, torch.dtype)]
            return self._moved(args[0].to(*dtypes, copy=True) if dtypes else args[0].clone())
        if on_gpu and name in ("numpy", "__array__"):
            raise TypeError("NumPy cannot read a GPU's tensor")
        on_host = [x for x in tensors if x not in self.on_gpu and x.dim()]
        if on_gpu and on_host and name not in TAKES_HOST_OPERANDS:
            raise RuntimeError(f"{name} mixes devices")
        if kwargs.get("device") == GPU:
            kwargs["device"], on_gpu = "cpu", True
        if "generator" in kwargs and (kwargs["generator"].device == GPU) != on_gpu:
            raise RuntimeError(f"{name} has a generator of another device")
        if not on_gpu:
            return function(*args, **kwargs)
        with self.operators:
            result = function(*args, **kwargs)
        return result if name == "copy_" else self._moved(result)

    def _moved(self, result):
        for tensor in tree_leaves(result):
            if isinstance(tensor, torch.Tensor):
                self.on_gpu[tensor] = True
        return result


if __name__ == "__main__":
    torch.Generator = Generator
    torch.inference_mode = torch.no_grad  # So that operators reach us as a GPU's kernels get them.
    trainer.choose_device = lambda wanted: Choice(GPU.type)
    with PretendGpu() as gpu:
        trainer.main()
    report = {"waits": gpu.waits, "operators": sorted(gpu.operators.names)}
    Path(os.environ["PRETEND_REPORT"]).write_text(json.dumps(report), encoding="utf-8")
