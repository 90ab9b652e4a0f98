"""Growing a group of languages that agree, from links that passed their trial."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from umwe.core.choices import Pair, pair_name
from umwe.core.linalg import Matrix
from umwe.core.methods import System
from umwe.core.procrustes import Maps
from umwe.core.verdict import ALIGNED_MARGIN, Verdict, connect
from umwe.runs.record import Record
from umwe.training.verdict.trials import CONVINCING, Link


class Grouping:
    def __init__(self, system: System, settled: Sequence[str] = ()):
        """`settled` languages are known to agree already."""
        self.system, self.settled = system, list(settled)
        self.links: list[Link] = []

    def members(self, margin: float = ALIGNED_MARGIN) -> list[str]:
        """The largest group, or the settled one. It has one language if no two agree."""
        groups = self._groups(margin)
        group = groups[self.settled[0]] if self.settled else max(groups.values(), key=len)
        return [language for language in self.system if language in group]

    @property
    def complete(self) -> bool:
        return len(self.members(CONVINCING)) == len(self.system)

    def apart(self, pair: Pair) -> bool:
        return pair[1] not in self._groups(CONVINCING)[pair[0]]

    def failures(self, language: str) -> int:
        return sum(language in link.pair and link.margin < CONVINCING for link in self.links)

    def best_first(self) -> list[Link]:
        return sorted(self.links, key=lambda link: -link.margin)

    def verdicts(self) -> dict[str, Verdict]:
        members = self.members()
        aligned = members if len(members) > 1 else []
        # Only those count as rescued whom the group would have lacked without the rescue.
        unaided = Grouping(self.system, self.settled)
        unaided.links = [link for link in self.links if link.origin != "self-learning"]
        core = unaided.members()
        verdicts = {}
        for language in self.system:
            if language not in self.settled:
                rescued = language in aligned and (language not in core or len(core) == 1)
                link = self._best_link(language, members)
                verdicts[language] = Verdict(
                    aligned=language in aligned,
                    rescued=rescued,
                    margin=round(link.margin, 4),
                    origin="self-learning" if rescued else link.origin,
                )
        return verdicts

    def _best_link(self, language: str, members: Sequence[str]) -> Link:
        """To one of the `members`, if it has any."""
        own = [link for link in self.links if language in link.pair]
        inward = [link for link in own if set(link.pair) - {language} <= set(members)]
        return max(inward or own, key=lambda link: link.margin)

    def _groups(self, margin: float) -> dict[str, set[str]]:
        passed = [link.pair for link in self.links if link.margin >= margin]
        return connect(self.system, [*pairwise(self.settled), *passed])


def spanning(known: Collection[str], links: Sequence[Link]) -> list[Link]:
    """The earliest links that reach all they can from the `known` languages, in that order."""
    reached, tree = set(known), []
    while link := next((x for x in links if len(reached.intersection(x.pair)) == 1), None):
        tree.append(link)
        reached.update(link.pair)
    return tree


def spread(maps: Maps, turns: Mapping[Pair, Matrix]) -> Maps:
    """Carry maps along a spanning tree's rotations, to the languages that have none."""
    maps = dict(maps)
    for (a, b), turn in turns.items():
        maps |= {a: turn @ maps[b]} if b in maps else {b: turn.T @ maps[a]}
    return maps


def run_verdicts(
    groupings: Mapping[System, Grouping], record: Record
) -> dict[str, dict[str, Verdict]]:
    if record.config.joint:
        verdicts = record.languages | next(iter(groupings.values())).verdicts()
        return {"languages": {language: verdicts[language] for language in record.inputs}}
    maps = record.maps | {pair_name(*s): g.verdicts()[s[0]] for s, g in groupings.items()}
    ends = {(s[0], s[1]): maps[pair_name(*s)] for s in record.config.systems(list(record.inputs))}
    passed = [pair for pair, verdict in ends.items() if verdict.aligned]
    group = max(connect(list(record.inputs), passed).values(), key=len)
    languages = {}
    for language in record.inputs:
        own = [verdict for pair, verdict in ends.items() if language in pair]
        aligned = language in group and len(group) > 1
        rescued = aligned and any(verdict.rescued for verdict in own)
        best = max(own, key=lambda verdict: verdict.margin)
        languages[language] = best.model_copy(update={"aligned": aligned, "rescued": rescued})
    return {"languages": languages, "maps": maps}
