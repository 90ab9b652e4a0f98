"""Rough products: four times faster in bfloat16, on the processors that have instructions for it.

Their results are right to two or three digits. That is enough to find neighbours and gradients,
which are far noisier in any case. The maps themselves are always kept in float32.
"""

from functools import cache

import torch
from torch import Tensor


@cache
def rough_type(device: torch.device) -> torch.dtype:
    """Return bfloat16 if this CPU multiplies it natively, and otherwise float32."""
    capabilities = torch.cpu.get_capabilities()
    native = capabilities.get("avx512_bf16") or capabilities.get("amx_bf16")
    return torch.bfloat16 if device.type == "cpu" and native else torch.float32


def rough_product(left: Tensor, right: Tensor, dtype: torch.dtype) -> Tensor:
    """Multiply two matrices in `dtype`, and return the result as float32."""
    return (left.to(dtype) @ right.to(dtype)).float()
