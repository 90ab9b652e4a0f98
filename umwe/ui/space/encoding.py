"""Turns an atlas, and its test words, into the plain JSON that the components in space/ draw."""

import base64
import hashlib
from typing import Any

import numpy as np
import pandas as pd

from umwe.analysis.cache import in_memory
from umwe.analysis.projection.atlas import Atlas
from umwe.analysis.projection.error_map import errors_by_region
from umwe.data.languages import language_name
from umwe.figures.style import colour
from umwe.ui.common.words import as_written, capitals_in

UNIT = 65535


def region_name(atlas: Atlas, region: int) -> str:
    """Name a region in the anchor language. One with no content words has no name."""
    words = atlas.region_names(atlas.anchor)[region]
    return ", ".join(as_written(atlas.cloud.view, word, atlas.anchor) for word in words)


def atlas_id(atlas: Atlas) -> str:
    """Name an atlas for the browser, by its words and their places."""
    return _digest(repr(atlas.cloud.key).encode() + atlas.places[:1000].tobytes())


def packed(values: np.ndarray, kind: str) -> str:
    """Pack numbers as base64, with a NumPy type such as "<u2"."""
    return base64.b64encode(values.astype(kind).tobytes()).decode()


def encode_atlas(atlas: Atlas) -> dict[str, Any]:
    """Return what words.js takes."""

    def encode() -> dict[str, Any]:
        cloud, regions = atlas.cloud, atlas.regions
        meaning_places = atlas.places[atlas.meaning_points]
        owners = regions.containing(meaning_places) if regions else np.zeros(0)
        names = [
            [[as_written(cloud.view, word, x) for word in name] for name in atlas.region_names(x)]
            for x in cloud.languages
        ]
        return {
            "id": atlas_id(atlas),
            # Atlases with the same frame keep the zoom when one replaces the other.
            "frame": _digest(regions.centres.tobytes()) if regions else atlas_id(atlas),
            "groups": [_group(atlas, language) for language in cloud.languages],
            "anchor": cloud.languages.index(atlas.anchor),
            "texts": [text for language in cloud.languages for text in _texts(atlas, language)],
            "places": packed(atlas.places * UNIT, "<u2"),
            "isContent": packed(atlas.is_content, "u1"),
            "meaningRows": packed(atlas.meanings, "<i2"),
            "regionOfMeaning": packed(owners, "u1"),
            "regions": [
                {"x": x, "y": y, "names": [by_region[region] for by_region in names]}
                for region, (x, y) in enumerate(regions.centres.tolist() if regions else [])
            ],
        }

    return in_memory(("encoded atlas", atlas), encode, lambda _: 90 * len(atlas.places))


def encode_tests(atlas: Atlas, tests: pd.DataFrame) -> dict[str, Any]:
    """Return the words that are usually wrong and usually right, and each region's share wrong."""
    shares = tests.groupby("point")["wrong"].mean()
    ranks = atlas.cloud.points["frequency_rank"].to_numpy()[shares.index]
    shares = shares.iloc[ranks.argsort(kind="stable")]
    by_region = errors_by_region(tests).to_dict()
    return {
        "id": _digest(shares.to_numpy().tobytes()),
        "wrong": shares.index[shares > 0.5].tolist(),
        "right": shares.index[shares <= 0.5].tolist(),
        "share": float(tests["wrong"].mean()),
        "byRegion": [by_region.get(region) for region in range(len(atlas.regions or ()))],
    }


def _texts(atlas: Atlas, language: str) -> list[str]:
    """Return a language's drawn words as `as_written` would, but quickly."""
    view = atlas.cloud.view
    capitals = capitals_in(view.record, language)
    words: list[str] = view.words(language)[: atlas.cloud.sizes[language]].tolist()
    return [capitals.get(word, word) for word in words]


def _group(atlas: Atlas, language: str) -> dict[str, Any]:
    cloud = atlas.cloud
    middle = np.median(atlas.places[cloud.span(language)], axis=0).tolist()
    return {
        "code": language,
        "name": language_name(language),
        "colour": colour(language, cloud.languages),
        "start": cloud.starts[language],
        "size": cloud.sizes[language],
        "joined": bool((atlas.meanings[cloud.languages.index(language)] >= 0).any()),
        "island": middle if language in atlas.islands else None,
    }


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
