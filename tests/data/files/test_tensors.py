import numpy as np
import pytest

from umwe import InputError, UmweError
from umwe.data.files.tensors import pack, read_notes, read_tensors, write_tensors

ARRAYS = {
    "empty": np.zeros((0, 3)),
    "scalar": np.array(2),
    "turned": np.arange(6.0).reshape(2, 3).T,
}


def test_arrays_read_back_and_any_changed_byte_of_them_is_noticed(tmp_path):
    path, packed = tmp_path / "arrays", pack(ARRAYS, {"step": 1})
    path.write_bytes(packed)
    np.testing.assert_equal(read_tensors(path, ("empty", "scalar", "turned")), ARRAYS)
    assert read_notes(path) == {"step": 1}
    for place in range(1, sum(array.nbytes for array in ARRAYS.values()) + 1):
        changed = bytearray(packed)
        changed[-place] ^= 1
        path.write_bytes(changed)
        with pytest.raises(InputError, match="damaged"):
            read_tensors(path)


def test_a_failure_to_write_is_not_bad_input(tmp_path):
    with pytest.raises(UmweError, match="Nothing more can be written") as caught:
        write_tensors(tmp_path / "gone" / "arrays", ARRAYS)
    assert not isinstance(caught.value, InputError)
