"""The group of languages that links connect, and the verdicts that follow from it."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from umwe.core.assessment.verdict import FALLBACKS, Verdict, connect
from umwe.core.choices import Pair, pair_name
from umwe.core.linalg import Matrix
from umwe.core.procrustes import Maps
from umwe.core.settings.methods import System
from umwe.runs.record import Record
from umwe.training.verdict.trials import Link


class Grouping:
    """All trials of one system so far. The languages that align are the largest linked group."""

    def __init__(self, system: System, settled: Sequence[str] = ()):
        """`settled` languages come from an extended run, and are known to agree already."""
        self.system, self.settled = system, list(settled)
        self.links: list[Link] = []

    def members(self, convincingly: bool = False) -> list[str]:
        """List the largest group, or the settled one. It has one language if no two agree."""
        groups = self._groups(convincingly)
        group = groups[self.settled[0]] if self.settled else max(groups.values(), key=len)
        return [language for language in self.system if language in group]

    def aligned(self, convincingly: bool = False) -> list[str]:
        """List the members, or nothing if no two languages agree."""
        members = self.members(convincingly)
        return members if len(members) > 1 else []

    def apart(self, pair: Pair, convincingly: bool = True) -> bool:
        """Say whether no chain of convincing links, or else of passed ones, connects the pair."""
        return pair[1] not in self._groups(convincingly)[pair[0]]

    def has_links(self, language: str) -> bool:
        """Say whether a language has been in any trial."""
        return any(language in link.pair for link in self.links)

    def failures(self, language: str) -> int:
        """Count a language's links that are not convincing."""
        return sum(language in link.pair and not link.convincing for link in self.links)

    def tree(self) -> list[Link]:
        """List the best links that hold the group together."""
        passed = [link for link in self.best_first() if link.passed]
        return spanning(self.settled or self.members()[:1], passed)

    def best_first(self) -> list[Link]:
        """List the links that passed, then a user's that failed, then the rest, by their margins.

        Among failures the margins are mostly noise, and must not displace the user's own map.
        """
        return sorted(
            self.links,
            key=lambda x: (not x.passed, not x.passed and x.origin != "dictionary", -x.margin),
        )

    def replace(self, old: Link, new: Link) -> None:
        """Put a changed link in the place of the one that it came from."""
        self.links = [new if link is old else link for link in self.links]

    def verdicts(self) -> dict[str, Verdict]:
        """Return the verdict on each language that is not settled."""
        unaided = Grouping(self.system, self.settled)
        unaided.links = [link for link in self.links if link.origin not in FALLBACKS]
        aligned, verdicts = self.aligned(), {}
        for language in (x for x in self.system if x not in self.settled):
            best = self.best_link(language)
            # A language that was only the partner in another's fallback keeps its own origin.
            needed_no_fallback = language in unaided.aligned(convincingly=True)
            verdicts[language] = Verdict(
                aligned=language in aligned,
                rescued=language in aligned and language not in unaided.aligned(),
                margin=round(best.margin, 4),
                origin=(unaided.best_link(language) if needed_no_fallback else best).origin,
                cause=None if language in aligned else best.cause or "chance",
            )
        return verdicts

    def best_link(self, language: str) -> Link:
        """Return a language's best link to a member of the group, or else to any language."""
        own = [link for link in self.best_first() if language in link.pair]
        members = {language, *self.aligned()}
        return next((link for link in own if members.issuperset(link.pair)), own[0])

    def _groups(self, convincingly: bool) -> dict[str, set[str]]:
        links = [link for link in self.links if (link.convincing if convincingly else link.passed)]
        return connect(self.system, [*pairwise(self.settled), *(link.pair for link in links)])


def spanning(known: Collection[str], links: Sequence[Link]) -> list[Link]:
    """Pick the earliest links that reach all they can from the `known` languages, in that order."""
    reached, tree = set(known), []
    while outward := [link for link in links if len(reached.intersection(link.pair)) == 1]:
        tree.append(outward[0])
        reached.update(outward[0].pair)
    return tree


def spread(maps: Maps, rotations: Mapping[Pair, Matrix]) -> Maps:
    """Carry maps along a spanning tree's rotations, to the languages that have none."""
    maps = dict(maps)
    for (a, b), rotation in rotations.items():
        maps |= {a: rotation @ maps[b]} if b in maps else {b: rotation.T @ maps[a]}
    return maps


def run_verdicts(
    groupings: Mapping[System, Grouping], record: Record
) -> tuple[dict[str, Verdict], dict[str, Verdict]]:
    """Return the verdicts on a run's languages and, for a baseline, on its maps.

    Those that the record has already, from a run that it extends, are kept.
    """
    if record.config.joint:
        verdicts = record.languages | next(iter(groupings.values())).verdicts()
        return {language: verdicts[language] for language in record.inputs}, {}
    maps = record.maps | {pair_name(*s): g.verdicts()[s[0]] for s, g in groupings.items()}
    by_pair = {(a, b): maps[pair_name(a, b)] for a, b in record.config.systems(list(record.inputs))}
    passed = [pair for pair, verdict in by_pair.items() if verdict.aligned]
    group = max(connect(list(record.inputs), passed).values(), key=len)
    languages = {}
    for language in record.inputs:
        own = [verdict for pair, verdict in by_pair.items() if language in pair]
        best = max(own, key=lambda v: (v.aligned, v.origin != "opposite-map", v.margin))
        aligned = language in group and len(group) > 1
        rescued = aligned and any(verdict.rescued for verdict in own)
        cause = None if aligned else best.cause or "chance"
        changes = {"aligned": aligned, "rescued": rescued, "cause": cause}
        languages[language] = best.model_copy(update=changes)
    return languages, maps
