"""Names the bundled languages, and finds the app's pages and the bundled data.

They are inside the package when it was installed from a wheel, and beside it in a checkout.
"""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
APP = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
ASSETS = APP / "assets"
DICTIONARIES = ASSETS / "dictionaries"
LESSONS = ASSETS / "lessons"
DEMO_RUNS = ASSETS / "runs"
WORD_LISTS = ASSETS / "words.json.xz"

# Every language whose vectors are bundled, with its English name. languages.csv has native names.
LANGUAGES = {
    "en": "English",
    "de": "German",
    "fr": "French",
    "es": "Spanish",
    "it": "Italian",
    "pt": "Portuguese",
    "zh": "Chinese",
    "ja": "Japanese",
}
# What a bare `umwe train`, the `demo` run and the paper's tables cover.
PAPER_LANGUAGES = ("en", "de", "fr", "es", "it", "pt")


def bundled_vectors(language: str) -> Path:
    """Return the file that holds a bundled language's words and vectors."""
    return ASSETS / "vectors" / f"{language}.safetensors"
