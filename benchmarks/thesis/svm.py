"""One candidate's fitness beside scikit-learn's SVC (LIBSVM), on the same vectors."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.svm import SVC

from benchmarks.thesis.data import random_choice, timed
from classifier.metrics import f_beta
from classifier.thesis.space import Choice
from classifier.thesis.thesis_problem import Fold, ThesisProblem

TIMED = [("linear", 1, 1, 1), ("polynomial", 16, 2**-8, 2), ("sigmoid", 64, 2**-12, 1)]
# Each row has a choice of strata of its own. Good and useless settings both occur in a search.
SPREAD = [
    [("linear", 1, 1, 1), ("polynomial", 16, 2**-8, 2), ("sigmoid", 64, 2**-12, 1), ("sigmoid", 4, 2**-6, 1)],
    [
        ("linear", 2**-6, 1, 1),
        ("polynomial", 4096, 16, 5),
        ("polynomial", 1, 2**-14, 4),
        ("sigmoid", 4, 2**-8, 1),
    ],
    [
        ("linear", 4096, 1, 1),
        ("polynomial", 2**-4, 2**-4, 3),
        ("sigmoid", 1024, 2**-14, 1),
        ("sigmoid", 1, 4, 1),
    ],
    [
        ("linear", 2**-4, 1, 1),
        ("polynomial", 256, 2**-10, 3),
        ("sigmoid", 16, 2**-10, 1),
        ("sigmoid", 256, 2**-8, 1),
    ],
]


def speed(problem: ThesisProblem, peer_folds: int) -> None:
    truth = problem.posts.truth[problem.seen]
    for setting in TIMED:
        choice = _choice(problem, 0, setting)
        problem.cross_validate(choice, exact=False)  # compiles
        margins, ours = timed(problem.cross_validate, choice, exact=False)
        _, exact = timed(problem.cross_validate, choice, exact=True)
        peer, differ = 0.0, 0
        for fold, matrix in _matrices(problem, choice, peer_folds):
            svc = SVC(
                kernel=setting[0].removesuffix("nomial"), C=setting[1], gamma=setting[2], degree=setting[3]
            )
            _, fitting = timed(svc.fit, matrix[fold.train], truth[fold.train])
            predicted, predicting = timed(svc.predict, matrix[fold.test])
            peer += (fitting + predicting) * len(problem.parts) / peer_folds
            differ += np.sum(predicted != (margins[fold.test] > 0))
        print(
            f"{setting[0]:<11} {matrix.shape[1]} features  ours {ours:.2f} s (exact {exact:.2f} s)  "
            f"SVC {peer:.0f} s from {peer_folds} folds  {peer / ours:.0f}x  {differ} predictions differ",
            flush=True,
        )


def agreement(problem: ThesisProblem) -> None:
    for seed, settings in enumerate(SPREAD):
        compare(problem, [_choice(problem, seed, setting) for setting in settings])


def compare(problem: ThesisProblem, choices: list[Choice]) -> None:
    """Candidates with the same features. SVC gets its kernel from BLAS: the same answer, in far less time."""
    truth = problem.posts.truth[problem.seen]
    predicted = np.zeros((len(choices), len(truth)), bool)
    for fold, matrix in _matrices(problem, choices[0], len(problem.parts)):
        train, test = matrix[fold.train].toarray(), matrix[fold.test].toarray()
        products = train @ train.T, test @ train.T
        for row, choice in zip(predicted, choices, strict=True):
            values = choice["hyperparameters"]
            svc = SVC(kernel="precomputed", C=values["C"]).fit(
                _kernel(products[0], **values), truth[fold.train]
            )
            row[fold.test] = svc.predict(_kernel(products[1], **values))
    for row, choice in zip(predicted, choices, strict=True):
        quick, exact = (f_beta(truth, problem.cross_validate(choice, exact=e) > 0, 1) for e in (False, True))
        peer = f_beta(truth, row, 1)
        print(f"{choice['hyperparameters']}  F1 {quick:.4f} (exact {exact:.4f})  SVC {peer:.4f}", flush=True)


def _kernel(products: np.ndarray, kernel: str, C: float, gamma: float = 1, degree: int = 1) -> np.ndarray:
    scaled = np.multiply(products, 1 if kernel == "linear" else gamma, dtype=float)
    if kernel == "sigmoid":
        return np.tanh(scaled, out=scaled)
    return np.power(scaled, degree, out=scaled) if kernel == "polynomial" else scaled


def _choice(problem: ThesisProblem, seed: int, setting: tuple[Any, ...]) -> Choice:
    return random_choice(problem, seed, **dict(zip(("kernel", "C", "gamma", "degree"), setting, strict=True)))


def _matrices(problem: ThesisProblem, choice: Choice, count: int) -> Iterator[tuple[Fold, csr_array]]:
    """Of the last folds: the first is always solved exactly, which would flatter a comparison."""
    for fold in problem.parts[-count:]:
        yield fold, fold.vectors.keep(fold.ranking.chosen(choice["features"], problem.settings)).matrix()
