"""Measure how complete and how correct the bundled dictionaries are.

Complete: of the demo's predictions that they reject, how many do MUSE's dictionaries accept? Only
words that MUSE lists can be judged. Correct: how many entries are wrong in a random sample of the
test parts? dictionary_labels.tsv has the sample, model-labelled. After a rebuild, print a new
sample with --sample and label it: an entry is right if, in some ordinary use, the second word
translates the first in a matching inflection.
"""

import argparse
import random
import sys
from itertools import permutations
from pathlib import Path

import pandas as pd
from common import muse
from scipy.stats import binomtest

import umwe
from umwe.analysis.comparison.disagreements import predict
from umwe.analysis.evaluation.accuracy import load_test_sets
from umwe.core.choices import Pair, pair_name
from umwe.data.bundled import LANGUAGES, PAPER_LANGUAGES
from umwe.data.dictionaries.bilingual import read_dictionary
from umwe.data.dictionaries.collection import Gold

LABELS = Path(__file__).with_name("dictionary_labels.tsv")
SAMPLE_SEED = 2  # Take a new one once a sample has led to a change in the rules.
ENTRIES_PER_PAIR, ENTRIES_PER_CJK_PAIR = 10, 25
# The rules for merging were tuned with the first part alone, so the second is held out.
MUSE_PARTS = ("0-5000", "5000-6500")


def count_false_errors(gold: Gold) -> pd.DataFrame:
    """Count, for each pair and part of MUSE, the rejected predictions it judges and accepts."""
    view, rows = umwe.load_run("demo").view(), []
    for test in load_test_sets(view, gold):
        name, (sources, targets) = pair_name(*test.pair), map(view.words, test.pair)
        predictions = targets[predict(view, test.pair, test.sources, "csls")]
        listed = set(zip(sources[test.gold[0]], targets[test.gold[1]]))
        rejected = set(zip(sources[test.sources], predictions)) - listed
        for part in MUSE_PARTS:
            accepted = {
                (word.lower(), translation.lower())
                for word, translation in read_dictionary(muse() / f"{name}.{part}.txt").pairs
            }
            known = {word for word, _ in accepted}
            judged = sum(word in known for word, _ in rejected)
            rows.append((name, len(test.sources), part, judged, len(rejected & accepted)))
    return pd.DataFrame(rows, columns=["pair", "test words", "part", "judged", "accepted"])


def report_false_errors(gold: Gold) -> None:
    """Print each pair's share of false errors, and the mean over the pairs."""
    counts = count_false_errors(gold)
    pairs = counts.groupby(["pair", "test words"], sort=False)[["judged", "accepted"]].sum()
    pairs["share"] = 100 * pairs["accepted"] / pairs["judged"]
    print(pairs.round(1).to_string())
    print(f"Rejected predictions that MUSE accepts, mean of pairs: {pairs['share'].mean():.1f}%")
    for part, some in counts.groupby("part"):
        mean = 100 * (some["accepted"] / some["judged"]).mean()
        print(f"  on MUSE's {part} words: {mean:.1f}%, of {some['judged'].sum():,} judged")


def draw_sample() -> list[tuple[str, str, str]]:
    """Draw some entries from each test part, the same ones every time."""
    generator, sample = random.Random(SAMPLE_SEED), []
    for source, target in permutations(LANGUAGES, 2):
        if path := Gold().test_file(source, target):
            count = ENTRIES_PER_PAIR if _is_papers((source, target)) else ENTRIES_PER_CJK_PAIR
            entries = generator.sample(read_dictionary(path).pairs, count)
            sample += [(pair_name(source, target), *entry) for entry in entries]
    return sample


def report_wrong_entries() -> None:
    """Print the share of wrong entries in the labelled sample, with its 95% interval."""
    labels = pd.read_csv(LABELS, sep="\t", keep_default_na=False)
    if list(zip(labels["pair"], labels["word"], labels["translation"])) != draw_sample():
        sys.exit(f"{LABELS.name} is a sample of other dictionaries. Label a new one: --sample.")
    is_papers = labels["pair"].map(lambda name: _is_papers(name.split("-")))
    for title, some in (("30 pairs", labels[is_papers]), ("zh and ja", labels[~is_papers])):
        wrong = int((some["label"] != "right").sum())
        low, high = binomtest(wrong, len(some)).proportion_ci()
        share = f"{wrong / len(some):.1%} ({low:.1%} to {high:.1%})"
        print(f"Wrong entries, {title}: {wrong} of {len(some)}, {share}, model-labelled")


def _is_papers(pair: Pair) -> bool:
    return set(pair) <= set(PAPER_LANGUAGES)


def main() -> None:
    """Print a sample to label, or both measures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", action="store_true", help="print the entries to label")
    parser.add_argument("--dictionaries", type=Path, help="measure these for false errors instead")
    args = parser.parse_args()
    if args.sample:
        print("pair\tword\ttranslation", *map("\t".join, draw_sample()), sep="\n")
    elif args.dictionaries:
        report_false_errors(Gold(args.dictionaries))
    else:
        report_false_errors(Gold())
        report_wrong_entries()


if __name__ == "__main__":
    main()
