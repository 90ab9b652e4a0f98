"""The phases of a training run, in order. Every method goes through one of these two lists.

Each phase is a function from the state of training to its next state. Only the phases marked
Algorithm 1 and Algorithm 2 are in Chen and Cardie's paper.
"""

from umwe.core.settings.config import Config
from umwe.runs.journal import Journal
from umwe.training.adversarial.phase import train_adversarially
from umwe.training.cross_validation import cross_validate_lists
from umwe.training.fallback.phase import fall_back
from umwe.training.fallback.widening import widen_distant_links
from umwe.training.refinement import phases as refinement
from umwe.training.saving import save_maps
from umwe.training.state import Phase, begin_training
from umwe.training.verdict import phases as verdict

FAST: list[Phase] = [
    verdict.try_seeds,  # Only if the run was given word pairs to start from.
    train_adversarially,  # Algorithm 1: MAT.
    verdict.try_adversarial_maps,  # Which languages did MAT align?
    fall_back,  # For the languages that MAT left behind.
    cross_validate_lists,  # Only if the run was given a short word list.
    widen_distant_links,  # Only for languages that aligned narrowly: grow their lexica.
    refinement.start_aligned_languages,  # Procrustes gives first maps in all dimensions.
    refinement.refine_in_closed_form,  # Algorithm 2: MPSR, with its loss minimised exactly.
    refinement.refine_contrastively,  # Push each word away from its wrong candidates.
    save_maps,
    verdict.judge_saved_maps,  # Which languages do the saved maps align?
]

PAPER: list[Phase] = [
    verdict.try_seeds,
    train_adversarially,  # Algorithm 1: MAT.
    verdict.try_adversarial_maps,
    fall_back,  # Off unless asked for.
    refinement.start_all_languages,
    refinement.refine_by_gradient,  # Algorithm 2: MPSR, by Adam.
    save_maps,
    verdict.judge_saved_maps,
]


def phases_for(config: Config) -> list[Phase]:
    """List a run's phases, without those that the method or the user has turned off.

    The `refinement` setting chooses the list. A baseline always refines in closed form, so it goes
    through FAST even under the paper preset, with that preset's settings.
    """
    skipped: list[Phase] = [] if config.rescue else [fall_back]
    if config.supervised:
        skipped = [train_adversarially, verdict.try_adversarial_maps, fall_back]
    phases = PAPER if config.recipe.refinement == "gradient" else FAST
    return [phase for phase in phases if phase not in skipped]


def train(journal: Journal, device: str) -> None:
    """Take the run that the journal belongs to through all its phases."""
    training = begin_training(journal, device)
    for phase in phases_for(training.config):
        training = phase(training)
