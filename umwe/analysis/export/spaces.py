"""Choose the languages of an export, and how each one's raw vectors get into the export's space."""

from collections.abc import Callable
from functools import partial

import numpy as np

from umwe.analysis.export.request import Request
from umwe.analysis.view import View
from umwe.core.linalg import Matrix, lengths
from umwe.core.vocabulary import FREQUENT_WORDS

VectorMap = Callable[[Matrix], Matrix]


def common_matrices(view: View, request: Request) -> dict[str, Matrix]:
    """Return the maps of the requested pair, or else of every language that aligned."""
    if request.pair:
        return dict(zip(request.pair, view.pair(*request.pair)))
    shared = {language: view.alignment.shared(language) for language in view.languages}
    return {language: shared[language] for language in view.good_languages}


def vector_maps(view: View, request: Request) -> dict[str, VectorMap]:
    """Return, for each exported language, the function from its raw vectors to those written."""
    space = request.space
    if space is None:
        matrices = common_matrices(view, request).items()
        return {x: partial(view.preparation(x), then=matrix) for x, matrix in matrices}
    languages = request.pair or [x for x in view.languages if x == space or view.aligned(x, space)]
    return {x: _into_original_space(view, x, space) for x in languages}


def _into_original_space(view: View, source: str, target: str) -> VectorMap:
    """Map raw `source` vectors to where `target`'s raw vectors lie. Its own stay as they are."""
    if source == target:
        return np.asarray
    matrix = view.alignment.into_target(source, target)
    prepare, undone = view.preparation(source), view.preparation(target)
    # The maps give only directions. A word keeps its length, relative to its language's usual one.
    scale = _usual_length(view, target) / _usual_length(view, source)

    def map_vectors(vectors: Matrix) -> Matrix:
        directions = _undo_centring(prepare(vectors, matrix), undone.means)
        length = scale * lengths(vectors - _offset(view, source))
        return (directions * length + _offset(view, target)).astype(np.float32, copy=False)

    return map_vectors


def _undo_centring(directions: Matrix, means: Matrix) -> Matrix:
    """Return the unit vectors that rounds of centring and unit length would turn into these."""
    for mean in means[::-1]:
        # A round made d = unit(u - mean), so u = mean + t d for the t > 0 that gives |u| = 1.
        along = (directions @ mean)[:, None]
        distance = np.sqrt(np.maximum(along**2 + 1 - mean @ mean, 0)) - along
        directions = mean + distance * directions
    return directions


def _usual_length(view: View, language: str) -> float:
    frequent = view.vocabulary(language).vectors[:FREQUENT_WORDS]
    return float(np.median(lengths(frequent - _offset(view, language))))


def _offset(view: View, language: str) -> Matrix | float:
    offset = view.preparation(language).offset
    return 0.0 if offset is None else offset
