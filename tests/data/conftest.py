import pytest


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Write text or bytes to a file, exactly as given, and return its path."""
    folder = tmp_path_factory.mktemp("files")

    def save(content, name="words.txt"):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return folder / name

    return save
