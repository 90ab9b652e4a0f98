"""States in a sentence how the first entry of a comparison stands against the others."""

from collections.abc import Sequence
from typing import NamedTuple

from umwe.analysis.comparison.scores import Comparison
from umwe.data.languages import language_name
from umwe.ui.common.text import bold, plain
from umwe.ui.compare.rivals import entry_titles

WINS, TIES, LOSES = "beats", "ties with", "trails"
STEP_NAMES = {"shared-metric": "the weighted last step", "orthogonal": "rotation only"}
FRACTIONS = {2: "half", 3: "a third of", 4: "a quarter of", 5: "a fifth of"}
MOST_NAMED = 4
# Another seed moves a score by up to this many points, so with one seed each a gap must be larger.
SMALL_GAP = 0.5


class Result(NamedTuple):
    """How the first entry does against one other."""

    rival: str
    outcome: str
    points: float


def question(comparison: Comparison | None) -> str:
    """Return the question that a comparison answers, as the page's heading."""
    if comparison is None or len(comparison.entries) == 1:
        return "How good is this run?"
    first, *others = (comparison.view_of(entry).record.config for entry in comparison.entries)
    if first.joint and not any(config.joint for config in others):
        return "Is it better to align all languages at once?"
    return "Which run translates best?"


def finding(comparison: Comparison, under_other_step: Comparison | None) -> str:
    """Say in Markdown whom the first entry beats, ties with and trails.

    `under_other_step` has the same entries under the other last step. If an outcome changes there,
    the finding says so.
    """
    first, *others = comparison.entries
    names, standings = _names_in_a_sentence(comparison), comparison.standings()
    subject = names[first][0].upper() + names[first][1:] if names[first] != first else first
    failed = [entry for entry, pairs in comparison.failures().items() if pairs.any()]
    if not others:
        share = bold(f"{standings['p1'].iloc[0]:.1f}% of the test words")
        sentences = [
            f"{plain(subject)} translates {share} right, with nothing yet to compare with."
        ]
    else:
        results = _results(comparison)
        clauses = _clauses(results, names, comparison)
        sentences = [f"{plain(subject)} {_join_clauses(clauses)}."]
        sentences += _dependence(results, under_other_step, names) if under_other_step else []
    if failed:
        sentences.append(f"{bold(_join_clauses(failed))} failed to align some of the pairs.")
    return "  \n".join(sentences)


def _results(comparison: Comparison) -> list[Result]:
    first, *others = comparison.entries
    results = []
    for rival in others:
        overall = comparison.summary(first, rival).iloc[0]
        gap = overall["difference"]
        may_be_luck = abs(gap) < SMALL_GAP and not comparison.knows_seed_spread(first, rival)
        outcome = TIES if may_be_luck or not overall["clear"] else WINS if gap > 0 else LOSES
        results.append(Result(rival, outcome, gap))
    return results


def _clauses(results: list[Result], names: dict[str, str], comparison: Comparison) -> list[str]:
    clauses = []
    for outcome in (WINS, TIES, LOSES):
        alike = [result for result in results if result.outcome == outcome]
        if not alike:
            continue
        if len(results) > MOST_NAMED:
            clauses.append(bold(f"{outcome} {len(alike)} of {len(results)}"))
        elif outcome == TIES:
            rivals = [result.rival for result in alike]
            clause = bold(f"{outcome} {_join_clauses([names[rival] for rival in rivals])}")
            clauses.append(clause + _time_saved(comparison, rivals))
        else:
            margins = [f"{names[x.rival]} by {abs(x.points):.1f}" for x in alike]
            margins[0] += " point" if margins[0].endswith(" 1.0") else " points"
            clauses.append(bold(f"{outcome} {_join_clauses(margins)}"))
    return clauses


def _time_saved(comparison: Comparison, rivals: list[str]) -> str:
    """Say in how much less time the first entry trains than all these, if that is half or less."""
    first, seconds = next(iter(comparison.entries)), comparison.costs["seconds"]
    views = [comparison.view_of(entry) for entry in (first, *rivals)]
    is_timed = not any(view.record.imported or view.record.extends for view in views)
    is_fair = len({(view.record.device, len(view.languages)) for view in views}) == 1
    if not (is_timed and is_fair and seconds[first] > 0):
        return ""
    times = int(seconds[rivals].min() / seconds[first])
    return f" in {FRACTIONS[min(times, max(FRACTIONS))]} the time" if times >= 2 else ""


def _dependence(results: list[Result], other: Comparison, names: dict[str, str]) -> list[str]:
    changed = [
        (here.rival, there.outcome)
        for here, there in zip(results, _results(other))
        if here.outcome != there.outcome
    ]
    if not changed:
        return []
    clauses = [
        f"{outcome} {_join_clauses([names[rival] for rival, there in changed if there == outcome])}"
        for outcome in dict.fromkeys(outcome for _, outcome in changed)
    ]
    step = STEP_NAMES[next(iter(other.views.values())).stage or ""]
    return [f"**That depends on the last step**: with {step}, it {plain(_join_clauses(clauses))}."]


def _names_in_a_sentence(comparison: Comparison) -> dict[str, str]:
    phrases = {
        "Joint": "joint training",
        "Pivot": f"going through {language_name(comparison.pivot)}",
        "Direct": "direct maps",
        "Supervised": "supervised maps",
    }
    names = {
        entry: entry if title == entry else phrases.get(title, title)
        for entry, title in entry_titles(comparison).items()
    }
    first = next(iter(names))
    if names[first] != first and names[first].endswith("maps"):  # The verbs are singular.
        names[first] = f"learning {names[first]}"
    return names


def _join_clauses(parts: Sequence[str]) -> str:
    """Join parts with "and", after a comma wherever the last could be read into a list."""
    *others, last = parts
    if not others:
        return last
    has_lists = len(others) > 1 or " and " in others[0] + last
    return f"{', '.join(others)}{',' if has_lists else ''} and {last}"
