"""Where the app's pages and the bundled data are: in the wheel, or at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
APP = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
ASSETS = APP / "assets"
DICTIONARIES = ASSETS / "dictionaries"
LESSONS = ASSETS / "lessons"
DEMO_RUNS = ASSETS / "runs"

LANGUAGES = {
    "en": "English",
    "de": "German",
    "fr": "French",
    "es": "Spanish",
    "it": "Italian",
    "pt": "Portuguese",
}
# What a bare `umwe train`, the `demo` run and the paper's tables cover.
PAPER_LANGUAGES = ("en", "de", "fr", "es", "it", "pt")


def bundled_vectors(language: str) -> Path:
    return ASSETS / "vectors" / f"{language}.safetensors"
