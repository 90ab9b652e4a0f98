"""The Python interface, which `umwe` itself hands out."""

from umwe.api.data import add, download
from umwe.api.run import Run
from umwe.api.verbs import compare, import_run, load_run, train
from umwe.workspace.inspection import inspect

__all__ = ["Run", "add", "compare", "download", "import_run", "inspect", "load_run", "train"]
