"""Debian's timbl on our vectors: the oracle in tests, and the peer in benchmarks."""

import subprocess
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
        _write(folder / "train", train, truth)
        _write(folder / "test", test, np.zeros(test.shape[0], int))

    def predict(self, learner: MemoryLearner) -> np.ndarray:
        command = (
            f"timbl -f train -t test -o out -F Columns -N {self.width} +vs -m{DISTANCES[learner.distance]} "
            f"-w {WEIGHTINGS[learner.weighting]} -k {learner.k} -d {VOTES[learner.vote]}"
        )
        subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True)
        return np.array([int(line[-1]) for line in (self.folder / "out").read_text().splitlines()])


def _write(path: Path, matrix: csr_array, truth: np.ndarray) -> None:
    with path.open("w") as file:
        for row, label in enumerate(truth):
            values, places = np.unique(matrix[[row]].toarray()[0], return_inverse=True)
            print(*np.array([f"{value:.17g}" for value in values.tolist()], object)[places], label, file=file)
