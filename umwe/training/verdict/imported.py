"""Another tool's maps get the same verdict as our own. Nothing is trained."""

from itertools import combinations

from umwe.core.choices import pair_name
from umwe.core.linalg import identity
from umwe.core.methods import System
from umwe.core.procrustes import Maps
from umwe.core.vocabulary import FREQUENT_WORDS, Preparation
from umwe.data.files.tensors import read_tensors
from umwe.runs.journal import Journal
from umwe.runs.maps import under
from umwe.training.spaces import Spaces
from umwe.training.verdict.grouping import Grouping, run_verdicts
from umwe.training.verdict.phases import judge_maps
from umwe.training.verdict.trials import Trials


def judge_import(journal: Journal, device: str) -> None:
    record, folder = journal.record, journal.folder
    vocabularies = {x: folder.vocabulary(record, x, FREQUENT_WORDS) for x in record.inputs}
    spaces = Spaces(vocabularies, record.config.recipe, device)
    for language, vocabulary in vocabularies.items():
        normalise = Preparation.following(vocabulary.vectors, record.inputs[language].normalisation)
        spaces.unit[language] = spaces.tensor(normalise(vocabulary.vectors))
    trials = Trials(spaces, record.config.seed)
    stored = under("orthogonal", read_tensors(folder.maps_file))

    def maps_of(system: System) -> Maps:
        if record.config.joint:
            return stored
        product = stored[pair_name(*system)]
        return {system[0]: product, system[1]: identity(product.shape[1])}

    groupings = {system: Grouping(system) for system in record.config.systems(list(record.inputs))}
    for system, grouping in groupings.items():
        for pair in filter(grouping.apart, combinations(system, 2)):
            journal.check_stop()
            grouping.links += judge_maps({pair: "imported"}, maps_of(system), trials)
    journal.update(state="finished", **run_verdicts(groupings, record))
