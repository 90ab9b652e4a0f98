"""Writing aligned vectors for other tools, with a note of the run's verdicts beside them."""

import json
from pathlib import Path

from umwe.analysis.view import View
from umwe.core.choices import Pair
from umwe.core.errors import InputError
from umwe.data.files import write_atomically
from umwe.data.vec_writer import write_vec
from umwe.runs.status import describe, status

MANIFEST = "umwe-export.json"


def export_vectors(view: View, out: Path, pair: Pair | None) -> list[Path]:
    """A pair's two languages in their common space, or else every language that aligned."""
    if pair:
        view.check(*pair)
        maps = dict(zip(pair, view.alignment.pair(*pair)))
    else:
        verdicts = view.record.languages
        shared = {language: view.alignment.shared(language) for language in view.languages}
        maps = {language: m for language, m in shared.items() if verdicts[language].aligned}
    paths = {language: out / f"{language}.vec" for language in maps}
    for path in (*paths.values(), out / MANIFEST):
        if path.exists() or path.is_symlink():
            raise InputError(f"{path} already exists. Export to another folder.")
    for language, matrix in maps.items():
        write_vec(paths[language], view.vocabulary(language).words, view.mapped(language, matrix))
    manifest = status(view.folder) | describe(view.record, view.stage)
    manifest["files"] = [path.name for path in paths.values()]
    write_atomically(out / MANIFEST, json.dumps(manifest, indent=1).encode())
    return list(paths.values())
