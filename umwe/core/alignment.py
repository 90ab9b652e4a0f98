"""What any method, or any checkpoint, produces: for a pair, two maps into a common space."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce

import numpy as np

from umwe.core.choices import Pair, pair_name
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, identity

# The second hop weights the directions again, so the first does so only lightly.
HOP_WEIGHT = 0.4


def route(source: str, target: str, pivot: str) -> list[Pair]:
    return [(source, target)] if pivot in (source, target) else [(source, pivot), (pivot, target)]


class Alignment(ABC):
    @abstractmethod
    def pair(self, source: str, target: str) -> tuple[Matrix, Matrix]:
        """Multiply each language's vectors by its matrix, and compare them by cosine."""

    @abstractmethod
    def has(self, source: str, target: str) -> bool:
        """A checkpoint may lack the maps that were not being trained."""

    def shared(self, language: str) -> Matrix:
        raise InputError(
            "This run has a map for each pair and no shared space. Name a source and a target."
        )

    @abstractmethod
    def into_target(self, source: str, target: str) -> Matrix:
        """The map that ends in the target language's own space."""

    def common(self, languages: Sequence[str], frame: str) -> tuple[dict[str, Matrix | None], str]:
        """Maps into one space, for a picture, and that space's name. None leaves words alone."""
        maps = {x: None if x == frame else self.into_target(x, frame) for x in languages}
        return maps, f"the own space of {frame}, since this run has no shared one"

    def hops(self, source: str, target: str) -> list[Pair]:
        """The maps that a translation passes through."""
        return [(source, target)]


@dataclass(eq=False)
class Joint(Alignment):
    maps: Mapping[str, Matrix]

    def pair(self, source: str, target: str) -> tuple[Matrix, Matrix]:
        return self.maps[source], self.maps[target]

    def has(self, source: str, target: str) -> bool:
        return source in self.maps and target in self.maps

    def shared(self, language: str) -> Matrix:
        return self.maps[language]

    def into_target(self, source: str, target: str) -> Matrix:
        return self.maps[source] @ np.linalg.pinv(self.maps[target], 1e-2)

    def common(self, languages: Sequence[str], frame: str) -> tuple[dict[str, Matrix | None], str]:
        return {x: self.maps[x] for x in languages}, "the shared space"


@dataclass(eq=False)
class Direct(Alignment):
    """One matrix P for each pair, such that `x P y` is the similarity of x and y.

    Under the shared metric, P is split evenly between the two whitened languages. Otherwise it
    is orthogonal and maps into the target's own space, between principal `axes` if there are any.
    """

    products: Mapping[str, Matrix]
    whitening: Callable[[str], Matrix] | None = None
    axes: Mapping[str, Matrix] = field(default_factory=dict)

    def pair(self, source: str, target: str) -> tuple[Matrix, Matrix]:
        product = self.products[pair_name(source, target)]
        if self.axes:
            return self.axes[source] @ product, self.axes[target]
        if self.whitening is None:
            return product, identity(product.shape[1])
        left, weights, right = self._factors(source, target, self.whitening)
        return self.whitening(source) @ left * weights, self.whitening(target) @ right * weights

    def has(self, source: str, target: str) -> bool:
        return pair_name(source, target) in self.products

    def into_target(self, source: str, target: str) -> Matrix:
        if self.whitening is None:
            forward, backward = self.pair(source, target)
            return forward @ backward.T
        left, weights, right = self._factors(source, target, self.whitening)
        colouring = np.linalg.pinv(self.whitening(target), hermitian=True)
        return self.whitening(source) @ left * weights**HOP_WEIGHT @ right.T @ colouring

    def _factors(
        self, source: str, target: str, whitening: Callable[[str], Matrix]
    ) -> tuple[Matrix, Matrix, Matrix]:
        before, after = (np.linalg.pinv(whitening(x), hermitian=True) for x in (source, target))
        whitened = before @ self.products[pair_name(source, target)] @ after
        left, values, right = np.linalg.svd(whitened, full_matrices=False)
        return left, np.sqrt(values / values[0]), right.T


@dataclass(eq=False)
class Pivot(Alignment):
    maps: Direct
    pivot: str

    def has(self, source: str, target: str) -> bool:
        return all(self.maps.has(*hop) for hop in self.hops(source, target))

    def hops(self, source: str, target: str) -> list[Pair]:
        return route(source, target, self.pivot)

    def into_target(self, source: str, target: str) -> Matrix:
        return reduce(np.matmul, (self.maps.into_target(*hop) for hop in self.hops(source, target)))

    def pair(self, source: str, target: str) -> tuple[Matrix, Matrix]:
        *earlier, last = self.hops(source, target)
        forward, backward = self.maps.pair(*last)
        for hop in earlier:
            forward = self.maps.into_target(*hop) @ forward
        return forward, backward
