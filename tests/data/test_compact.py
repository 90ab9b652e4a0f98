"""The lossy code for the maps of the runs in the package."""

import numpy as np
import pytest

from umwe import InputError
from umwe.core.linalg import polar
from umwe.data.files import compact
from umwe.data.files.tensors import pack, read_tensors, tensor_names


@pytest.mark.parametrize(("error", "strength"), [(0.05, 1e3), (0.2, 1e6)])
def test_maps_come_back_within_the_stated_error_and_rotations_stay_orthogonal(
    tmp_path, error, strength
):
    noise = np.random.default_rng(0).standard_normal((3, 200, 200), np.float32)
    rotation = polar(noise[0])
    maps = {
        "orthogonal/es-pt": rotation,
        "orthogonal/pt-es": polar(rotation.T + 0.01 * noise[1]),
        "shared-metric/es": noise[2, :, :120] + strength * np.outer(rotation[0], rotation[1, :120]),
    }
    encoded = compact.encode(maps, error, {"orthogonal/pt-es": "orthogonal/es-pt"})
    (path := tmp_path / "maps").write_bytes(pack(encoded))
    found = read_tensors(path)

    assert set(tensor_names(path)) == set(found) == set(maps)
    for name, size in zip(maps, [200**0.5, 200**0.5, np.linalg.norm(noise[2, :, :120])]):
        assert found[name].dtype == np.float32
        assert 0.5 * error < np.linalg.norm(found[name] - maps[name]) / size < 1.05 * error
    back = found["orthogonal/pt-es"]
    np.testing.assert_allclose(back.T @ back, np.eye(200), atol=0.01)
    first, mirrored, _ = (array.size for array in encoded.values())
    assert mirrored < 0.7 * first < 0.7 * rotation.size


def test_a_damaged_map_is_refused(tmp_path):
    matrix = np.random.default_rng(0).standard_normal((100, 100), np.float32)
    encoded = {name: array.copy() for name, array in compact.encode({"m": matrix}, 0.1, {}).items()}
    encoded["m:compact"][-500:-400] = 0
    (path := tmp_path / "maps").write_bytes(pack(encoded))
    with pytest.raises(InputError, match="damaged"):
        read_tensors(path)
