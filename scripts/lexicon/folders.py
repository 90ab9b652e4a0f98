"""This module says where each source lies in the folder that assets/README.md has you fill."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Sources:
    """This is the folder of unpacked packages from which the bundled data is built."""

    folder: Path

    @property
    def debian(self) -> Path:
        """Return the /usr/share of the unpacked Debian packages."""
        return self.folder / "debian" / "usr" / "share"

    @property
    def corpora(self) -> Path:
        """Return NLTK's corpora, which hold the wordnets and the stop words."""
        return self.folder / "nltk" / "lib" / "nltk_data" / "corpora"

    @property
    def obscenities(self) -> Path:
        """Return the unpacked naughty-words package, which has a JSON list for each language."""
        return self.folder / "package"

    @property
    def pipelines(self) -> Path:
        """Return the folder under which spaCy's pipelines are installed."""
        return self.folder / "pipelines"
