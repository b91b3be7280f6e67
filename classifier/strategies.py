"""Which posts to annotate next."""

from collections.abc import Sequence

import numpy as np
from modAL.uncertainty import uncertainty_sampling

from classifier.detector import Detector
from classifier.examples import Examples

STRATEGIES = ("uncertain", "committee", "likely", "random", "resembling")


class _Scores:
    def predict_proba(self, scores: np.ndarray) -> np.ndarray:
        return np.column_stack([1 - scores, scores])


def rank(strategy: str, scores: np.ndarray, seed: int) -> np.ndarray:
    if strategy == "random":
        return np.random.default_rng(seed).permutation(len(scores))
    if strategy in ("likely", "resembling"):
        return np.argsort(-scores)
    found, utility = uncertainty_sampling(_Scores(), scores, len(scores))
    return found[np.argsort(-utility)]


def choose(
    strategy: str,
    detector: Detector,
    texts: Sequence[str],
    readings: Sequence[bytes] | None,
    count: int,
    *,
    implicit_positives: Examples | None = None,
    seed: int = 0,
) -> list[int]:
    if not texts:
        return []
    return rank(strategy, detector.predict_proba(texts, readings)[:, 1], seed)[:count].tolist()
