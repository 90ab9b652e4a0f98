"""Describe a run in words and as JSON, in the same way for the app, the CLI and Python."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from umwe.core.choices import Stage, pair_name, split_pair
from umwe.core.settings.config import Config
from umwe.runs.folder import RunFolder
from umwe.runs.integrity import check_maps
from umwe.runs.record import PHASE_NAMES, Event, Record

SMALL_VOCABULARY = 4000


def status(folder: RunFolder) -> dict[str, Any]:
    """Report a run's state, progress and verdicts, as `umwe status --json` prints them."""
    record, events = folder.record(), folder.events()
    finished = record.state == "finished"
    last = events[-1] if events else None
    if finished:
        check_maps(folder, record)
    undecided = {"aligned": None, "rescued": False}
    return {
        "name": folder.name,
        "id": record.id,
        "state": record.state,
        **describe(record),
        "device": record.device,
        "imported": record.imported,
        "phase": PHASE_NAMES[last.phase if last else "start"],
        "progress": last.progress if last else 0.0,
        "seconds": last.seconds if last else 0.0,
        "seconds_left": seconds_left(events) if record.state == "running" else None,
        "error": record.error,
        "languages": {
            language: record.languages[language].model_dump() if finished else undecided
            for language in record.inputs
        },
        "maps": {name: verdict.model_dump() for name, verdict in record.maps.items() if finished},
        "pairs": qualities(record),
        "cross_validation": {name: x._asdict() for name, x in record.cross_validation.items()},
        "not_aligned": not_aligned(record),
        "advice": advice(record),
    }


def describe(record: Record, stage: Stage | None = None) -> dict[str, Any]:
    """Return the facts about a run that go with each of its results."""
    config = record.config
    return {
        "method": config.method,
        "preset": f"{record.imported}'s own" if record.imported else config.preset,
        "finish": stage or config.finish,
        "supervision": record.supervision,
        "seed": config.seed,
        "caption": caption(record, stage),
    }


def caption(record: Record, stage: Stage | None = None) -> str:
    """Say in one line how a run was made."""
    config = record.config
    if record.imported:
        return f"imported from {record.imported}, {record.supervision}, with the maps as they were"
    kind = ", ".join(dict.fromkeys([config.method, record.supervision]))
    state = "as MAT left it" if stage == "mat" else f"{stage or config.finish} finish"
    return f"{kind}, {config.preset} preset, {state}, seed {config.seed}"


def seconds_left(events: Sequence[Event]) -> float | None:
    """Estimate the time left from the pace since the first step, so loading does not count."""
    if not events or events[-1].progress - events[0].progress <= 0:
        return None
    first, last = events[0], events[-1]
    return (last.seconds - first.seconds) / (last.progress - first.progress) * (1 - last.progress)


def duration(seconds: float) -> str:
    """Write a length of time in seconds, minutes or hours, whichever reads best."""
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.0f} h"


def qualities(record: Record) -> dict[str, dict[str, Any]]:
    """Return the grade and the expected accuracy of each direction that has aligned."""
    found = {pair_name(*pair): record.quality(*pair) for pair in permutations(record.inputs, 2)}
    return {name: quality._asdict() for name, quality in found.items() if quality}


def not_aligned(record: Record) -> list[str]:
    """List the failed languages, then any failed maps between languages that did align."""
    if record.state != "finished":
        return []
    languages = [name for name, verdict in record.languages.items() if not verdict.aligned]
    maps = [name for name, verdict in record.maps.items() if not verdict.aligned]
    return languages + [name for name in maps if not set(split_pair(name)) & set(languages)]


def advice(record: Record) -> list[str]:
    """List what to try next after a bad verdict, beginning with what its causes call for."""
    if not not_aligned(record):
        return []
    verdicts = [*record.languages.values(), *record.maps.values()]
    causes = {verdict.cause for verdict in verdicts if not verdict.aligned}
    tips = _misplaced_words_advice(record) if "misplaced-words" in causes else []
    if record.imported and causes != {"misplaced-words"}:
        return [*tips, "Check that these are the very vectors that were aligned, or train on them."]
    if "final-maps" in causes:
        changed = ", ".join(record.config.changed_settings()) or "none"
        tips.append(
            "An alignment was found, but the saved maps do not hold it. Train with the preset's "
            f"own settings (changed here: {changed}), or with more words."
        )
    if "clusters" in causes:
        tips.append("Only clusters of words match. Check that these are word vectors, not noise.")
    if causes - {"misplaced-words", "final-maps"}:
        tips += _no_alignment_advice(record)
    return tips


def _misplaced_words_advice(record: Record) -> list[str]:
    """Name the files whose words do not belong to their vectors, and the offset if it is known."""
    tips = [
        f"The words of {language} ({record.inputs[language].name}) are off by "
        f"{abs(verdict.row_offset)} row{'s' if abs(verdict.row_offset) > 1 else ''}: a word's "
        f"vector is {'below' if verdict.row_offset > 0 else 'above'} it. Check how the file was "
        "made; a header or a padding token is the usual reason."
        for language, verdict in record.languages.items()
        if verdict.row_offset
    ]
    failed = [x for x, verdict in record.languages.items() if verdict.cause == "misplaced-words"]
    return tips or [
        "The spaces align, but almost no words that are spelled alike find each other. Check that "
        f"the words and the vectors of {' and '.join(failed)} are in the same order of rows."
    ]


def _no_alignment_advice(record: Record) -> list[str]:
    """List the ways to help a search that found no alignment."""
    config, tips = record.config, []
    if any(given.tokens for given in record.inputs.values()):
        tips.append(
            "Both texts must be about the same things, as two translations of one book are. "
            "A text does not align with vectors from other kinds of text, like the bundled ones."
        )
    if small := [x for x, given in record.inputs.items() if given.words < SMALL_VOCABULARY]:
        tips.append(f"Use more words for {', '.join(small)}: {SMALL_VOCABULARY:,} or more is best.")
    if config.start != "dictionary":
        if not config.rescue:
            tips.append("Turn the fallback on (--rescue).")
        tips.append("Try another seed, or add a language that is related to the one that failed.")
        if config.start == "adversarial":
            tips.append("Start from words spelled alike (--start identical).")
        tips.append("Start from 25 or more known pairs (--start dictionary --dictionaries DIR).")
    else:
        tips.append("Give more pairs, of frequent words, and check the order of their columns.")
    tips.append("Check that the vectors are in frequency order and come from comparable text.")
    return tips


def cost_notice(config: Config, languages: int, gpu: bool) -> str | None:
    """Say how long a slow run will take, or return None. The rates are for two cores."""
    maps = config.map_count(languages)
    if config.preset == "paper" and not gpu and config.start == "adversarial":
        discriminators = languages if config.joint else maps
        seconds = 0.08 * discriminators * config.recipe.steps
        return f"On a CPU the paper preset takes about {duration(seconds)} with two cores."
    if config.topology == "direct" and not config.supervised and languages > 8:
        return (
            f"A direct run of {languages} languages trains {maps} maps, "
            f"which takes about {duration(1.3 * maps)} on two cores."
        )
    return None
