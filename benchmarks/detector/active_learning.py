"""The labels that `uncertain` saves beside `random`, and the reads that `likely` saves beside ASReview."""

from math import ceil
from pathlib import Path

import numpy as np

from benchmarks.detector import data, peers
from classifier.encoder import Encoder
from classifier.ensemble import Ensemble
from classifier.folds import assign_folds, twin_groups
from classifier.lessons import Labels
from classifier.metrics import average_precision
from classifier.passages import Passages
from classifier.simulation import SIMULATION_GROWTH, replay

SHARE = 0.95
GROWTH = 0.1
SETS = {"skewed-10k.csv": "high", "screening.csv": "included"}


def labels_needed(texts: list[str], truth: np.ndarray, passages: Passages, seed: int) -> None:
    """Until the average precision on a held-out third is SHARE of what all labels give."""
    folds = assign_folds(truth, twin_groups(texts), 3, seed)
    train, test = np.flatnonzero(folds != 0), np.flatnonzero(folds == 0)
    pool, held_out = passages.take(train), passages.take(test)

    def quality(model: Ensemble) -> float:
        return average_precision(truth[test], model.predict_proba(held_out))

    full = quality(Ensemble.fit(pool, Labels(truth[train])))
    needed = {}
    for strategy in ("uncertain", "random"):
        rounds = replay([texts[i] for i in train], pool, truth[train], "en", strategy, seed, GROWTH)
        needed[strategy] = next(len(asked) for asked, model in rounds if quality(model) >= SHARE * full)
    ratio = needed["random"] / needed["uncertain"]
    print(f"seed {seed}: all {len(train)} labels give {full:.3f}; {needed}: {ratio:.1f}x", flush=True)


def reads_needed(path: Path, encoder: Encoder, python: Path, seeds: list[int]) -> None:
    """Until SHARE of the positives are found; both start from the same two posts."""
    texts, truth = data.labelled(path, SETS[path.name])
    passages, wanted = Passages.of(texts, "en", encoder.read(texts)), ceil(SHARE * truth.sum())
    ours, starts = [], []
    for seed in seeds:
        rounds = replay(texts, passages, truth, "en", "likely", seed, SIMULATION_GROWTH)
        asked = next(asked for asked, _ in rounds if truth[asked].sum() >= wanted)
        ours.append(int(np.flatnonzero(truth[asked])[wanted - 1]) + 1)
        starts.append(asked[:2])
    theirs = peers.call(python, "asreview", texts=texts, truth=truth.tolist(), starts=starts, wanted=wanted)
    print(f"{path.name}, {wanted} of {truth.sum()} positives: likely {ours}, ASReview {theirs}", flush=True)


def main() -> None:
    arguments = data.parser(__doc__)
    arguments.add_argument("--peers", type=Path, required=True, help="a Python with asreview")
    arguments.add_argument("--seeds", type=int, nargs="+", default=data.SEEDS)
    arguments.add_argument("--only", choices=["uncertain", *SETS], help="one of the three comparisons")
    options = arguments.parse_args()
    encoder = data.RememberingEncoder.load(options.cache, threads=options.threads)
    if options.only in (None, "uncertain"):
        texts, truth = data.labelled(options.data / "skewed-10k.csv", "high")
        passages = Passages.of(texts, "en", encoder.read(texts))
        for seed in options.seeds:
            labels_needed(texts, truth, passages, seed)
    for name in SETS:
        if options.only in (None, name):
            reads_needed(options.data / name, encoder, options.peers, options.seeds)


if __name__ == "__main__":
    main()
