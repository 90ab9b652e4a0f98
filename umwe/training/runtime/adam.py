"""The Adam optimiser, for gradients that were computed without autograd.

It calls the kernel behind torch.optim.Adam(fused=True) directly, because that class reads
autograd's .grad and takes a second to import.
"""

import torch
from torch import Tensor


class Adam:
    """Adam's running averages for some parameters, which it changes in place."""

    def __init__(self, parameters: list[Tensor], rate: float, beta1: float):
        self.parameters, self.rate, self.beta1 = parameters, rate, beta1
        self.means = [torch.zeros_like(parameter) for parameter in parameters]
        self.squares = [torch.zeros_like(parameter) for parameter in parameters]
        self.updates = parameters[0].new_zeros(())

    def tensors(self) -> list[Tensor]:
        """List the optimiser's own state, to be saved or captured."""
        return [*self.means, *self.squares, self.updates]

    def step(self, gradients: list[Tensor]) -> None:
        """Move each parameter against its gradient."""
        self.updates += 1
        torch._fused_adam_(
            self.parameters,
            gradients,
            self.means,
            self.squares,
            [],
            [self.updates] * len(gradients),
            lr=self.rate,
            beta1=self.beta1,
            beta2=0.999,
            weight_decay=0.0,
            eps=1e-8,
            amsgrad=False,
            maximize=False,
        )
