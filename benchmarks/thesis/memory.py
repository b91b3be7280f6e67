"""The memory-based learner beside Debian's timbl, on the same vectors."""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.thesis.data import on_same_folds, random_choice, timed
from benchmarks.timbl import Timbl
from classifier.thesis.memory import MemoryLearner
from classifier.thesis.thesis_problem import ThesisProblem

TIMED = [
    MemoryLearner("overlap", "gain-ratio", 1, "majority"),
    MemoryLearner("dot-product", "gain", 5, "inverse-distance"),
    MemoryLearner("cosine", "chi-squared", 9, "inverse-linear"),
]


def speed(problem: ThesisProblem, peer_folds: int) -> None:
    """On an nbest candidate: with every feature, timbl would take hours."""
    problem = on_same_folds(problem, replace(problem.settings, learner="memory", selection="nbest"))
    truth = problem.posts.truth[problem.seen]
    for learner in TIMED:
        choice = random_choice(problem, 0, **vars(learner))
        problem.cross_validate(choice, exact=True)  # compiles
        margins, ours = timed(problem.cross_validate, choice, exact=True)
        peer, differ = 0.0, 0
        for fold in problem.parts[:peer_folds]:
            matrix = fold.vectors.keep(fold.ranking.chosen(choice["features"], problem.settings)).matrix()
            with tempfile.TemporaryDirectory() as folder:
                timbl = Timbl(Path(folder), matrix[fold.train], truth[fold.train], matrix[fold.test])
                predicted, seconds = timed(timbl.predict, learner)
            peer += seconds * len(problem.parts) / peer_folds
            differ += np.sum(predicted != (margins[fold.test] > 0))
        print(
            f"{learner.distance:<12} {matrix.shape[1]} features  ours {ours:.2f} s  "
            f"timbl {peer:.0f} s from {peer_folds} folds  {peer / ours:.0f}x  {differ} predictions differ",
            flush=True,
        )
