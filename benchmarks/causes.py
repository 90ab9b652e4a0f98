"""Measures how often each named cause of error is right, on a sample that was labelled blind.

    python benchmarks/causes.py score                    scores the model-labelled causes-sample.csv
    python benchmarks/causes.py draw EN_ZH_RUN MUSE DIR  draws a new one from the demo and that run

MUSE is a folder of MUSE's dictionaries, which have the names that the bundled ones leave out.

`draw` writes blind.csv, to be labelled, and causes.csv, which the labeller must not see. `join DIR`
makes causes-sample.csv of the two. After any change to the rules, label a fresh sample.

A label is one of the first four letters below, followed by any of the last three that apply.
"""

from pathlib import Path

import pandas as pd
from common import run_named

import umwe
from umwe.analysis.errors.counts import wilson
from umwe.core.choices import split_pair

SAMPLE = Path(__file__).with_name("causes-sample.csv")
LABELS = {
    "F": "the prediction is an inflected form of one of the dictionary's answers",
    "V": "it is another valid translation",
    "R": "it is wrong, but related in meaning",
    "U": "it is wrong, and unrelated",
    "C": "it is spelled like the word",
    "N": "the word and the prediction are names or numbers",
    "L": "the prediction belongs to another language",
}
# The labels under which each cause is right. How many words a hub draws is counted, not judged, so
# what a labeller can tell is only whether that prediction is truly wrong.
RIGHT_IF = {
    "another form": "F",
    "copied spelling": "C",
    "name or number": "N",
    "wrong language": "L",
    "dictionary gap": "V",
    "near miss": "FVR",
    "hub": "RU",
}
CLOSE_PAIRS = ["de-es", "en-fr", "fr-en", "it-de", "pt-de", "es-en", "de-it", "en-pt"]
DISTANT_PAIRS = ["en-zh", "zh-en"]
MUSE_PAIRS = ["es-pt", "de-en", "en-fr", "it-de"]
FOR_EACH_CAUSE = {"close": 24, "distant": 16, "muse": 20}
SEED = 1


def draw(distant_run: str, muse: str, folder: str) -> str:
    """Draw and shuffle some errors of each cause, other than those in the present sample."""
    runs = {
        "close": ("demo", CLOSE_PAIRS, None),
        "distant": (distant_run, DISTANT_PAIRS, None),
        "muse": ("demo", MUSE_PAIRS, muse),
    }
    parts, seen = [], _read(SAMPLE)
    for kind, (name, pairs, dictionaries) in runs.items():
        run = umwe.load_run(name)
        errors = pd.concat(run.errors(*split_pair(pair), dictionaries).wrong for pair in pairs)
        shares = errors["cause"].value_counts(normalize=True)
        errors = errors[~(errors["pair"] + errors["word"]).isin(seen["pair"] + seen["word"])]
        drawn = errors.sample(frac=1, random_state=SEED).groupby("cause").head(FOR_EACH_CAUSE[kind])
        parts.append(drawn.assign(kind=kind, share=(100 * drawn["cause"].map(shares)).round(1)))
    sample = pd.concat(parts).sample(frac=1, random_state=SEED)
    blind = sample[["pair", "word", "prediction", "gold"]].assign(label="")
    blind.to_csv(Path(folder, "blind.csv"), index=False)
    sample[["kind", "cause", "share"]].to_csv(Path(folder, "causes.csv"), index=False)
    return "\n".join(f"{letter}: {meaning}" for letter, meaning in LABELS.items())


def join(folder: str) -> str:
    """Put the labelled rows and their causes together, and score them."""
    parts = [_read(Path(folder, name)) for name in ("blind.csv", "causes.csv")]
    sample = pd.concat(parts, axis=1)
    sample.loc[sample["kind"] == "muse", "gold"] = ""  # MUSE's entries are not ours to ship.
    sample.to_csv(SAMPLE, index=False, lineterminator="\n")
    return score()


def score() -> str:
    """Tabulate how often each cause is right, and which meanings its errors turned out to have."""
    sample = _read(SAMPLE)
    agrees = [bool({*x.label} & {*RIGHT_IF.get(x.cause, "")}) for x in sample.itertuples()]
    named = sample.assign(right=agrees).query("cause != 'unexplained'")
    overall = named.groupby("cause")["right"].agg(right="sum", of="size")
    overall["percent"] = 100 * overall["right"] / overall["of"]
    overall["low"], overall["high"] = wilson(overall["right"], overall["of"])
    by_kind = named.groupby(["kind", "cause"]).agg(
        right=("right", "sum"), of=("right", "size"), share_of_errors=("share", "first")
    )
    meanings = pd.crosstab(sample["cause"], sample["label"].str[0])
    return "\n\n".join(table.round(1).to_string() for table in (overall, by_kind, meanings))


def _read(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, keep_default_na=False)


if __name__ == "__main__":
    run_named([draw, join, score])
