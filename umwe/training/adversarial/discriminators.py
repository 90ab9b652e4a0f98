"""The discriminators of Algorithm 1, which tell a language's real words from converted ones.

Each is a three-layer network, and all of them are computed as one batch. The backward pass is
written out: at these sizes autograd's bookkeeping costs as much as the arithmetic, and plain
descent can then update a weight without ever storing its gradient.
"""

from itertools import pairwise

import torch
from torch import Tensor
from torch.nn.functional import leaky_relu_

from umwe.core.settings.recipe import Recipe
from umwe.training.runtime.adam import Adam

SLOPE = 0.2


class Discriminators:
    """The weights of `count` networks, each of which gives a vector a logit for being real."""

    def __init__(
        self,
        count: int,
        dimensions: int,
        recipe: Recipe,
        random: torch.Generator,
        dtype: torch.dtype,
    ):
        """Both passes are computed in `dtype`. The weights themselves stay in float32."""
        self.dtype = dtype

        def uniform(rows: int, columns: int, inputs: int) -> Tensor:
            draws = torch.rand(count, rows, columns, generator=random, device=random.device)
            return (2 * draws - 1) / inputs**0.5

        layers = list(pairwise([dimensions, recipe.first_layer, recipe.second_layer, 1]))
        self.weights = [uniform(inputs, outputs, inputs) for inputs, outputs in layers]
        self.biases = [uniform(1, outputs, inputs) for inputs, outputs in layers]
        self.rate = recipe.discriminator_rate
        adaptive = recipe.discriminator_optimizer == "adam"
        self.adam = Adam(self.weights + self.biases, self.rate, beta1=0.5) if adaptive else None

    def tensors(self) -> list[Tensor]:
        """List every tensor that learning changes."""
        return self.weights + self.biases + (self.adam.tensors() if self.adam else [])

    def learn(self, vectors: Tensor, labels: Tensor) -> Tensor:
        """Descend once on the cross-entropy of (count, batch, dim) vectors; return their logits."""
        weights = [weight.to(self.dtype) for weight in self.weights]
        inputs, logits = self._forward(weights, vectors)
        errors = _backward(weights, inputs, logits, labels)
        bias_gradients = [error.sum(1, keepdim=True).float() for error in errors]
        if self.adam:
            gradients = [_product(x.mT, error).float() for x, error in zip(inputs, errors)]
            self.adam.step(gradients + bias_gradients)
        else:
            for weight, x, error in zip(self.weights, inputs, errors):
                weight.baddbmm_(x.mT.float(), error.float(), alpha=-self.rate)
            for bias, gradient in zip(self.biases, bias_gradients):
                bias.sub_(gradient, alpha=self.rate)
        return logits

    def input_gradient(self, vectors: Tensor, label: float) -> tuple[Tensor, Tensor]:
        """Return the logits, and the gradient for `vectors` of their cross-entropy to `label`."""
        weights = [weight.to(self.dtype) for weight in self.weights]
        inputs, logits = self._forward(weights, vectors)
        errors = _backward(weights, inputs, logits, label)
        return logits, (errors[0] @ weights[0].mT).float()

    def _forward(self, weights: list[Tensor], vectors: Tensor) -> tuple[list[Tensor], Tensor]:
        """Return each layer's input, and the logits."""
        inputs = [vectors.to(self.dtype)]
        for weight, bias in zip(weights[:-1], self.biases):
            output = torch.baddbmm(bias.to(self.dtype), inputs[-1], weight)
            inputs.append(leaky_relu_(output, SLOPE))
        return inputs, _product(inputs[-1], weights[-1]) + self.biases[-1]


def _backward(
    weights: list[Tensor], inputs: list[Tensor], logits: Tensor, labels: Tensor | float
) -> list[Tensor]:
    """Return the gradient of the mean cross-entropy for each layer's output."""
    through_relu = torch.ops.aten.leaky_relu_backward
    last = ((logits.sigmoid() - labels) / logits.shape[1]).to(weights[-1].dtype)
    middle = through_relu(last * weights[2].mT, inputs[2], SLOPE, True)
    return [through_relu(middle @ weights[1].mT, inputs[1], SLOPE, True), middle, last]


def _product(left: Tensor, right: Tensor) -> Tensor:
    """Multiply batches of matrices. With one column, BLAS is six times faster on transposes."""
    if right.shape[2] > 1:
        return torch.bmm(left, right)
    return torch.bmm(right.mT, left.mT).view(len(left), -1, 1)
