"""How long all feature groups take for ten folds, and in how much memory."""

import argparse
import csv
import resource
import time
from pathlib import Path

import numpy as np

from classifier.folds import assign_folds, twin_groups
from classifier.thesis.features.corpus import Corpus
from classifier.thesis.features.extractor import Extractor


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("file", type=Path, help="a CSV of English posts with a 0/1 column `severe`")
    arguments.add_argument("--join", type=int, default=1, help="posts of one class into each, to be longer")
    options = arguments.parse_args()
    with options.file.open(encoding="utf-8", newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: row["severe"])
    texts = [" ".join(row["text"] for row in rows[at : at + options.join]) for at in range(len(rows))]
    truth = np.array([int(row["severe"]) for row in rows])
    folds = assign_folds(truth, twin_groups(texts), 10)
    print(f"{len(texts)} posts of {np.mean([len(text) for text in texts]):.0f} characters")

    started = time.perf_counter()
    corpus = Corpus.of(texts, "en")
    read = time.perf_counter()
    for fold in range(10):
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        extractor = Extractor.fit(corpus, train, truth[train])
        values = sum(extractor.transform(corpus, part).nnz for part in (train, test))
    print(f"reading {read - started:.1f} s, ten folds {time.perf_counter() - read:.1f} s")
    print(f"a fold: {len(extractor.keys)} columns, {values} values")
    print(f"peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
