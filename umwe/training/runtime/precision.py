"""Rough products: four times faster in bfloat16, on the processors that have instructions for it.

Their results are right to two or three digits. That is enough to find neighbours and gradients,
which are far noisier in any case. The maps themselves are always kept in float32.
"""

from functools import cache

import torch
from torch import Tensor
from torch.nn.functional import pad

SHAPE_STEP = 64


@cache
def rough_type(device: torch.device) -> torch.dtype:
    """Return bfloat16 if this CPU multiplies it natively, and otherwise float32."""
    capabilities = torch.cpu.get_capabilities()
    native = capabilities.get("avx512_bf16") or capabilities.get("amx_bf16")
    return torch.bfloat16 if device.type == "cpu" and native else torch.float32


def rough_product(left: Tensor, right: Tensor, dtype: torch.dtype) -> Tensor:
    """Multiply two matrices in `dtype`, and return the result as float32."""
    return (left.to(dtype) @ right.to(dtype)).float()


def inner_products(queries: Tensor, base: Tensor) -> Tensor:
    """Return `queries @ base.T` as float32, for one of many small products of differing shapes.

    A bfloat16 kernel is compiled for each new shape, which takes as long as the product itself.
    Padding leaves so few shapes that their kernels are reused.
    """
    if queries.dtype == torch.float32:
        return queries @ base.T
    left, right = (pad(x, (0, 0, 0, -len(x) % SHAPE_STEP)) for x in (queries, base))
    return (left @ right.T)[: len(queries), : len(base)].float()
