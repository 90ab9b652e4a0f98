"""Puts a run's test words on its atlas, to show which regions translate badly."""

import numpy as np
import pandas as pd

from umwe.analysis.cache import in_memory
from umwe.analysis.evaluation.accuracy import gold_ranks, load_test_sets, was_learned
from umwe.analysis.projection.atlas import Atlas
from umwe.core import progress
from umwe.core.choices import Retrieval
from umwe.data.dictionaries.collection import Gold

# With fewer test words than this, a region's share of errors says too little to be shown.
FEWEST_WORDS = 8


def mapped_tests(atlas: Atlas, gold: Gold, rule: Retrieval) -> pd.DataFrame:
    """Return a row for each drawn test word and target: its `point`, `region` and if it is `wrong`.

    Pairs that did not align are left out. A large run is scored among its frequent words alone.
    """
    cloud = atlas.cloud
    view = cloud.view.provisional() or cloud.view
    tests = [test for test in load_test_sets(view, gold) if view.aligned(*test.pair)]

    def build() -> pd.DataFrame:
        parts = []
        for test in progress.steps(tests):
            source, target = test.pair
            drawn = (test.sources < cloud.sizes[source]) & ~was_learned(view, test)
            points = cloud.starts[source] + test.sources[drawn]
            wrong = gold_ranks(view, test, rule)[drawn] > 1
            parts.append(pd.DataFrame({"point": points, "target": target, "wrong": wrong}))
        table = pd.concat(parts, ignore_index=True)
        assert atlas.regions
        return table.assign(region=atlas.regions.containing(atlas.places[table["point"]]))

    if not tests or atlas.regions is None:
        none = np.zeros(0, int)
        return pd.DataFrame({"point": none, "target": none, "wrong": none > 0, "region": none})
    key = "mapped tests", atlas, rule, *(test.key for test in tests)
    return in_memory(key, build, lambda table: 40 * len(table))


def errors_by_region(tests: pd.DataFrame) -> pd.Series:
    """Return the share of wrong translations in each region with enough words, worst first."""
    regions = tests.groupby("region")
    shares = regions["wrong"].mean()[regions["point"].nunique() >= FEWEST_WORDS]
    return shares.sort_values(ascending=False)
