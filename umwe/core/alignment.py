"""An alignment: for any pair of languages, the two matrices that put their words in one space.

Every method and every checkpoint gives one, so translation and evaluation never ask which method
they are working with. There is a class for each topology in `methods`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce

import numpy as np

from umwe.core.choices import Pair, pair_name
from umwe.core.errors import InputError
from umwe.core.linalg import Matrix, identity
from umwe.core.settings.methods import route

# The second hop through a pivot weights the directions again, so the first does so only lightly.
HOP_WEIGHT = 0.4


class Alignment(ABC):
    """The maps of a run at one stage of its training."""

    @abstractmethod
    def pair(self, source: str, target: str) -> tuple[Matrix, Matrix]:
        """Return a matrix for each language. Vectors multiplied by them compare by cosine."""

    @abstractmethod
    def has(self, source: str, target: str) -> bool:
        """Say whether the pair has maps. A checkpoint lacks those that were not being trained."""

    @abstractmethod
    def into_target(self, source: str, target: str) -> Matrix:
        """Return the one matrix that takes source vectors into the target language's own space."""

    def shared(self, language: str) -> Matrix:
        """Return a language's map into the space that all share. Only a joint run has one."""
        raise InputError(
            "This run has a map for each pair and no shared space. Name a source and a target."
        )

    def common(self, languages: Sequence[str], frame: str) -> tuple[dict[str, Matrix | None], str]:
        """Return maps that put these languages in one picture, and a name for its space.

        With no shared space, it is that of the `frame` language, whose own map is None.
        """
        maps = {x: None if x == frame else self.into_target(x, frame) for x in languages}
        return maps, f"the own space of {frame}, since this run has no shared one"

    def hops(self, source: str, target: str) -> list[Pair]:
        """List the maps that a translation passes through."""
        return [(source, target)]


@dataclass(eq=False)
class Joint(Alignment):
    """One map for each language, into a space that all of them share."""

    maps: Mapping[str, Matrix]

    def pair(self, source: str, target: str) -> tuple[Matrix, Matrix]:
        return self.maps[source], self.maps[target]

    def has(self, source: str, target: str) -> bool:
        return source in self.maps and target in self.maps

    def into_target(self, source: str, target: str) -> Matrix:
        return self.maps[source] @ np.linalg.pinv(self.maps[target], 1e-2)

    def shared(self, language: str) -> Matrix:
        return self.maps[language]

    def common(self, languages: Sequence[str], frame: str) -> tuple[dict[str, Matrix | None], str]:
        return {x: self.maps[x] for x in languages}, "the shared space"


@dataclass(eq=False)
class Direct(Alignment):
    """One matrix P for each direction, such that `x P y` is the similarity of x and y.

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
        unwhitening = np.linalg.pinv(self.whitening(target), hermitian=True)
        return self.whitening(source) @ left * weights**HOP_WEIGHT @ right.T @ unwhitening

    def _factors(
        self, source: str, target: str, whitening: Callable[[str], Matrix]
    ) -> tuple[Matrix, Matrix, Matrix]:
        """Split P into a rotation of each whitened language, and weights that both apply."""
        before, after = (np.linalg.pinv(whitening(x), hermitian=True) for x in (source, target))
        whitened = before @ self.products[pair_name(source, target)] @ after
        left, values, right = np.linalg.svd(whitened, full_matrices=False)
        return left, np.sqrt(values / values[0]), right.T


@dataclass(eq=False)
class Pivot(Alignment):
    """Direct maps to and from one language, which are composed to serve every other pair."""

    maps: Direct
    pivot: str

    def pair(self, source: str, target: str) -> tuple[Matrix, Matrix]:
        *earlier, last = self.hops(source, target)
        forward, backward = self.maps.pair(*last)
        for hop in earlier:
            forward = self.maps.into_target(*hop) @ forward
        return forward, backward

    def has(self, source: str, target: str) -> bool:
        return all(self.maps.has(*hop) for hop in self.hops(source, target))

    def into_target(self, source: str, target: str) -> Matrix:
        return reduce(np.matmul, (self.maps.into_target(*hop) for hop in self.hops(source, target)))

    def hops(self, source: str, target: str) -> list[Pair]:
        return route(source, target, self.pivot)
