"""Giving another tool's maps the same verdict as our own. Nothing is trained."""

from umwe.core.vocabulary import FREQUENT_WORDS, Preparation
from umwe.runs.journal import Journal
from umwe.training.spaces import Spaces
from umwe.training.verdict.final import FinalVerdict
from umwe.training.verdict.grouping import Grouping
from umwe.training.verdict.trials import Trials


def judge_import(journal: Journal, device: str) -> None:
    """Reach the verdicts on the imported run that the journal belongs to, and finish it."""
    record, folder = journal.record, journal.folder
    vocabularies = {x: folder.vocabulary(record, x, FREQUENT_WORDS) for x in record.inputs}
    spaces = Spaces(vocabularies, record.config.recipe, device)
    for language, vocabulary in vocabularies.items():
        # The maps fit the vectors as the other tool normalised them.
        normalise = Preparation.following(vocabulary.vectors, record.inputs[language].normalisation)
        spaces.unit[language] = spaces.tensor(normalise(vocabulary.vectors))
    groupings = {system: Grouping(system) for system in record.config.systems(list(record.inputs))}
    verdict = FinalVerdict(journal, Trials(spaces, record.config.seed), groupings)
    journal.record = verdict.reach({system: system for system in groupings})
    journal.update(state="finished")
