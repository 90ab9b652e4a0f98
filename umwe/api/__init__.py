"""The public Python verbs. Users reach them as `umwe.train`, `umwe.load_run` and so on."""

from umwe.api.data import add, download
from umwe.api.groups import train_group
from umwe.api.importing import import_run
from umwe.api.run import Run
from umwe.api.verbs import compare, load_run, train
from umwe.workspace.inspection import inspect

__all__ = [
    "Run",
    "add",
    "compare",
    "download",
    "import_run",
    "inspect",
    "load_run",
    "train",
    "train_group",
]
