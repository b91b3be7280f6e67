"""Debian's timbl on our vectors: the oracle in tests, and the peer in benchmarks."""

import subprocess
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from classifier.thesis.memory import MemoryLearner

DISTANCES = {"overlap": "O", "dot-product": "D", "cosine": "C"}
WEIGHTINGS = {"none": "nw", "gain": "ig", "gain-ratio": "gr", "chi-squared": "x2"}
VOTES = {"majority": "Z", "inverse-distance": "ID", "inverse-linear": "IL"}


class Timbl:
    def __init__(self, folder: Path, train: csr_array, truth: np.ndarray, test: csr_array) -> None:
        self.folder, self.width = folder, train.shape[1]
        self.lines = _lines(test, np.zeros(test.shape[0], int))
        (folder / "train").write_text("".join(_lines(train, truth)))

    def predict(self, learner: MemoryLearner, restarts: Iterable[int] = ()) -> np.ndarray:
        """A new process takes over at each of the test posts in `restarts`."""
        command = (
            f"timbl -f train -t test -o out -F Columns -N {self.width} +vs -m{DISTANCES[learner.distance]} "
            f"-w {WEIGHTINGS[learner.weighting]} -k {learner.k} -d {VOTES[learner.vote]}"
        )
        predicted = []
        for start, end in pairwise(sorted({0, *restarts, len(self.lines)})):
            (self.folder / "test").write_text("".join(self.lines[start:end]))
            subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True)
            predicted += [line.endswith("1") for line in (self.folder / "out").read_text().splitlines()]
        return np.array(predicted)


def _lines(matrix: csr_array, truth: np.ndarray) -> list[str]:
    lines = []
    for row, label in zip(matrix.toarray(), truth, strict=True):
        values, places = np.unique(row, return_inverse=True)
        words = np.array([f"{value:.17g}" for value in values.tolist()], object)
        lines.append(f"{' '.join(words[places])} {label}\n")
    return lines
