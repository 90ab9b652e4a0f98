"""Kill a trainer at random moments. Each run must open as stopped, and resume to the same maps."""

import argparse
import random
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from common import workspace

import umwe


def kill_and_resume(
    folder: Path, kills: int, longest: float, chance: random.Random, **options: Any
) -> tuple[umwe.Run, list[str]]:
    """Train a run, killing and resuming it up to `kills` times. Also return each kill's phase."""
    run, phases = umwe.train(out=folder, wait=False, **options), []
    for _ in range(kills):
        time.sleep(chance.uniform(0, longest))
        for child in psutil.Process().children():
            with suppress(psutil.Error):
                if any(Path(file.path).parent == run.path for file in child.open_files()):
                    child.kill()
                    child.wait()
        if (status := umwe.load_run(folder).status())["state"] == "finished":
            break
        assert status["state"] == "stopped", status
        phases.append(status["phase"])
        run.resume(wait=False)
    return run.wait(), phases


def history(run: umwe.Run) -> list[object]:
    """Return all that a run computed, without its times, to compare with another's."""
    files = [run.folder.maps_file, *sorted(run.folder.checkpoints.glob("[!.]*"))]
    return [
        *map(Path.read_bytes, files),
        *(event.model_dump(exclude={"seconds"}) for event in run.folder.events()),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    wanted, chance, runs = parser.parse_args().kills, random.Random(0), 0
    phases: list[str] = []
    options: dict[str, Any] = {"languages": ["es", "pt"], "max_vocab": 4000}
    with workspace() as home:
        unbroken = umwe.train(**options)
        while len(phases) < wanted:
            longest = unbroken.status()["seconds"] * 0.5
            runs += 1
            run, more = kill_and_resume(
                home / str(runs), wanted - len(phases), longest, chance, **options
            )
            assert history(run) == history(unbroken)
            phases += more
            print(f"run {runs}: {len(more)} kills", flush=True)
    print(
        f"{len(phases)} kills over {runs} runs, all equal to the unbroken one:",
        dict(Counter(phases)),
    )


if __name__ == "__main__":
    main()
