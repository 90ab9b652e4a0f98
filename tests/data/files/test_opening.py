import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from umwe import InputError
from umwe.data.files.opening import opened
from umwe.data.files.text import as_utf8, read_lines

CONTENT = b"the 0.5 -1\ndog 2 0.3\n"


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("in_tar", [False, True])
def test_compressed_files_and_tars_give_their_content(saved, compress, in_tar):
    files = {"./README": b"Hello", "./._words.vec": b"\0", "./words.vec": CONTENT}
    with opened(saved(compress(tarred(files) if in_tar else CONTENT))) as file:
        assert file.read() == CONTENT


def test_a_zip_gives_its_one_data_file(saved):
    files = {"a/w.bin": b"\0", "a/w.vec": gzip.compress(CONTENT), "__MACOSX/a": b"", "LICENSE": b""}
    with opened(saved(zipped(files))) as file:
        assert file.read() == CONTENT


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"a.vec": CONTENT, "b.vec": CONTENT}), r"2 files \(a.vec, b.vec\)"),
        (gzip.compress(tarred({"a.vec": CONTENT, "b.vec": CONTENT})), "2 files"),
        (gzip.compress(b"<!DOCTYPE html>"), "HTML"),
        (zipped({"a": b"version https://git-lfs.github.com/spec/v1\n"}), "LFS"),
        (bz2.compress(CONTENT)[:-9], "cannot be read"),
        ("a b\nc d\né f".encode("latin-1"), "line 3, is not UTF-8"),
    ],
    ids=["zip", "tar", "page", "pointer", "cut", "latin-1"],
)
def test_what_is_not_one_file_of_data_names_the_cause(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        read_lines(saved(content))


@given(
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    size=st.integers(4, 9),
)
def test_text_is_the_same_wherever_its_chunks_end(ending, encoding, size):
    text = "dog é\n\na\u2028b \x85 😀\nlast\n"
    content = text.replace("\n", ending).encode(encoding)
    chunks = [content[start : start + size] for start in range(0, len(content), size)]
    assert b"".join(as_utf8(chunks)).decode() == text
