"""Widening a distant pair's lexicon, step by step, to more words and more dimensions.

A trial leaves about 900 word pairs, and between distant languages half of them are wrong. A map in
all dimensions would learn those mistakes by heart. In few dimensions it cannot, so the lexicon
grows there first.
"""

from umwe.core.settings.methods import System
from umwe.training.fallback.starts import Starts
from umwe.training.matching import rotation
from umwe.training.refinement.shortlists import induce_lexica
from umwe.training.runtime.threads import thread_map
from umwe.training.state import Training
from umwe.training.verdict.trials import Link

STEPS = [(64, 5000), (64, 10_000), (96, 10_000), (96, 20_000), (128, 20_000)]
"""The dimensions and the words of each step."""


def widen_distant_links(training: Training) -> Training:
    """Widen the lexica that refinement will start from, where their languages are distant."""
    starts = Starts(training.spaces, training.config.seed)

    def widen_system(system: System) -> None:
        grouping = training.groupings[system]
        for link in grouping.tree():
            if link.distant and link.origin != "dictionary":
                grouping.replace(link, widened(training, starts, link))

    thread_map(widen_system, training.groupings)
    return training


def widened(training: Training, starts: Starts, link: Link) -> Link:
    """Return a link with its lexicon grown through all the steps."""
    (source, target), lexicon = link.pair, link.lexicon
    recipe, random = training.config.recipe, training.random("widening", link.pair)
    for dimensions, words in STEPS:
        training.journal.check_stop()
        x, y = (starts.words(language, words, dimensions) for language in link.pair)
        shared = {source: x @ rotation(x, y, lexicon), target: y}
        lexicon = induce_lexica(shared, [link.pair], recipe.cell_words, random).lexica[link.pair]
    return link._replace(lexicon=lexicon)
