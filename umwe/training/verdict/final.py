"""The final verdict, which is about the maps in the run's folder, whoever made them.

Trials before refinement show that an alignment exists. They cannot show that the saved maps hold
it: refinement may have lost it, and a trial can succeed from maps that are useless as they are.
"""

from collections.abc import Collection, Mapping
from itertools import combinations, permutations

from umwe.core.assessment.verdict import Origin
from umwe.core.choices import Finish, Pair, pair_name
from umwe.core.settings.methods import System
from umwe.core.vocabulary import FREQUENT_WORDS
from umwe.data.vectors.stored import load_words
from umwe.runs.journal import Journal
from umwe.runs.record import Record
from umwe.training.matching import best_matches, either_way, mutual
from umwe.training.runtime.threads import thread_dict, thread_map
from umwe.training.verdict.grouping import Grouping, run_verdicts
from umwe.training.verdict.saved_maps import SavedMaps
from umwe.training.verdict.spelling import find_misplaced_words
from umwe.training.verdict.trials import Link, Trials

# The share of a trial's held-out matches that each finish of the saved maps must make by itself.
# Between distant languages, many of the trial's own matches are wrong.
REPRODUCED, REPRODUCED_IF_DISTANT = 0.4, 0.2
# Keeps the cost linear in the number of languages. Further pairs are graded by their margins.
MOST_MEASURED_PAIRS = 200
AGREEMENT_WORDS = 2000


class FinalVerdict:
    """Judges a run's saved maps, and adds that evidence to its groupings."""

    def __init__(self, journal: Journal, trials: Trials, groupings: Mapping[System, Grouping]):
        self.journal, self.trials, self.groupings = journal, trials, groupings
        record = journal.record
        finishes: list[Finish] = ["orthogonal", "shared-metric"]
        self.finishes = {
            finish: SavedMaps(journal, trials.spaces, finish)
            for finish in (finishes[:1] if record.imported else finishes)
        }
        self.maps = self.finishes["orthogonal" if record.imported else record.config.finish]

    def reach(self, fitted: Mapping[System, Collection[str]]) -> Record:
        """Return the run's record with its verdicts, and the evidence that grades its pairs.

        `fitted` names each system's languages whose maps were refined. The others failed earlier.
        """
        thread_map(lambda s: self._check_links(self.groupings[s], fitted[s]), self.groupings)
        misplaced = self._check_spelling()
        for system, grouping in self.groupings.items():
            for link in grouping.links:
                if link.passed and not misplaced.keys().isdisjoint(link.pair):
                    grouping.replace(link, link._replace(cause="misplaced-words"))
            if not misplaced.keys().isdisjoint(system):  # Others may have been linked through it.
                self._connect(grouping, set(fitted[system]) - misplaced.keys())

        record = self._with_verdicts()
        for language, offset in misplaced.items():
            if language not in self.journal.record.languages:  # An extended run's verdicts stand.
                record.languages[language].row_offset = offset
        return record.model_copy(update={"agreement": self._measure_agreement(record)})

    def _check_links(self, grouping: Grouping, fitted: Collection[str]) -> None:
        """Fail the links that the saved maps do not hold, and seek others among those maps."""
        for link in grouping.links:
            grouping.replace(link, self._held_by_maps(link))
        for link in grouping.tree():
            if not link.convincing:  # Refinement may have improved on it.
                grouping.links.append(self._try_maps(link.pair, link.origin))
        self._connect(grouping, fitted)

    def _connect(self, grouping: Grouping, languages: Collection[str]) -> None:
        """Put the saved maps on trial for every pair of these languages that is not yet linked."""
        for pair in combinations([x for x in grouping.system if x in languages], 2):
            if grouping.apart(pair, convincingly=False):
                # The pair owes its maps to whatever brought in the later of its two languages.
                earlier = [grouping.best_link(x) for x in pair if grouping.has_links(x)]
                weaker = min(earlier, key=lambda link: link.margin, default=None)
                grouping.links.append(self._try_maps(pair, weaker.origin if weaker else "imported"))

    def _try_maps(self, pair: Pair, origin: Origin) -> Link:
        """Put the saved maps' own matches on trial, and credit the link to `origin`."""
        self.journal.check_stop()
        matches = best_matches(*self.maps.frequent_words(pair, self.trials.fit_words(pair)))
        # Not under `origin`: a trial keeps a dictionary's pairs throughout, and these are guesses.
        link = self.trials.test(pair, either_way(*matches), "imported")
        return self._held_by_maps(link._replace(origin=origin))

    def _held_by_maps(self, link: Link) -> Link:
        """Fail a link if the saved maps make too few of its held-out matches."""
        if not link.passed:
            return link
        shares = [maps.share_found(link.pair, link.held_out) for maps in self.finishes.values()]
        needed = REPRODUCED_IF_DISTANT if link.distant else REPRODUCED
        return link if min(shares) >= needed else link._replace(cause="final-maps")

    def _check_spelling(self) -> dict[str, int]:
        record, folder = self._with_verdicts(), self.journal.folder
        words = {
            language: load_words(folder.vectors_file(given.sha256))[:FREQUENT_WORDS]
            for language, given in record.inputs.items()
        }
        pairs = [pair for pair in combinations(record.inputs, 2) if record.aligned(*pair)]
        return find_misplaced_words(pairs, words, self.maps)

    def _measure_agreement(self, record: Record) -> dict[str, float]:
        """Return the share of mutual neighbours among the frequent words of the aligned pairs."""

        def measure(pair: Pair) -> float:
            count = min(AGREEMENT_WORDS, self.trials.spaces.count(*pair))
            matches = mutual(*best_matches(*self.maps.frequent_words(pair, count)))
            return round(matches.shape[1] / count, 4)

        # A joint run's two directions have the same mutual neighbours.
        choose = combinations if record.config.joint else permutations
        pairs = [(a, b) for a, b in choose(record.inputs, 2) if record.aligned(a, b)]
        shares = thread_dict(measure, pairs[:MOST_MEASURED_PAIRS])
        return {pair_name(*pair): share for pair, share in shares.items()}

    def _with_verdicts(self) -> Record:
        languages, maps = run_verdicts(self.groupings, self.journal.record)
        return self.journal.record.model_copy(update={"languages": languages, "maps": maps})
