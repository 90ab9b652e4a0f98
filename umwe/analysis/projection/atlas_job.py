"""Lays out atlases in the background, one at a time, and keeps them on disk."""

import threading
from functools import cached_property

from umwe.analysis.cache import from_disk, in_memory, to_disk
from umwe.analysis.projection.atlas import Atlas, can_share_a_map, draft_atlas, lay_out, open_atlas
from umwe.analysis.projection.point_cloud import PointCloud
from umwe.core import progress
from umwe.core.errors import UmweError

MOST_WAITING = 8

_one_at_a_time, _waiting = threading.Lock(), threading.Semaphore(MOST_WAITING)


class AtlasJob:
    """One atlas, which is ready, or on its way, or has failed."""

    def __init__(self, cloud: PointCloud, beside: "AtlasJob | None" = None):
        """Look for the atlas on disk. It will share the map of `beside`, if there is one."""
        self.cloud, self.beside = cloud, beside
        self.key: tuple[object, ...] = ("atlas", cloud.key, beside and beside.key)
        self.progress, self.error = 0.0, ""
        self.atlas: Atlas | None = None
        self._thread: threading.Thread | None = None
        other = beside.atlas if beside else None
        if (other or not beside) and (arrays := from_disk(self.key)):
            self.atlas = open_atlas(cloud, arrays, other)

    @cached_property
    def draft(self) -> Atlas:
        """What to show until the atlas is ready."""
        return draft_atlas(self.cloud)

    def start(self) -> None:
        """Begin the work, or begin it again after an error, and return at once."""
        if self.atlas or (self._thread and self._thread.is_alive()):
            return
        if not _waiting.acquire(blocking=False):
            self.error = "Too many maps are waiting to be laid out."
            return
        self.progress, self.error = 0.0, ""
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def wait(self) -> Atlas:
        """Return the atlas once it is ready, or raise what went wrong."""
        self.start()
        if self._thread:
            self._thread.join()
        if self.atlas is None:
            raise UmweError(self.error)
        return self.atlas

    def _run(self) -> None:
        try:
            other = self.beside.wait() if self.beside else None
            with _one_at_a_time, progress.reported_to(self._note_progress):
                arrays = lay_out(self.cloud, other)
            to_disk(self.key, arrays)
            self.atlas = open_atlas(self.cloud, arrays, other)
        except UmweError as error:
            self.error = str(error)
        except Exception as error:  # Without this, a page would wait for ever.
            self.error = f"Laying out the map broke with {type(error).__name__}."
            raise
        finally:
            _waiting.release()

    def _note_progress(self, share: float) -> None:
        self.progress = share


def atlas_job(cloud: PointCloud, beside: AtlasJob | None = None) -> AtlasJob:
    """Return the one job for these words, on the same map as `beside` where that can be done."""
    if beside and not can_share_a_map(cloud, beside.cloud):
        beside = None
    # A folder is in the key because a job reads from it, and a run can be renamed.
    key = "atlas job", cloud.key, cloud.view.folder.path, beside and beside.key
    return in_memory(key, lambda: AtlasJob(cloud, beside), lambda _: 150 * len(cloud))
