"""Replays active learning on posts whose labels are known."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from classifier.ensemble import Learners, blend, fit_learners, margins_of, stages_of
from classifier.examples import TooFewExamples
from classifier.folds import assign_folds, twin_groups
from classifier.metrics import average_precision
from classifier.passages import Passages
from classifier.strategies import rank


def _scores(learners: Learners, passages: Passages) -> np.ndarray:
    margins = margins_of(learners, passages)
    return expit(blend(margins, stages_of(margins)[-1])[passages.wholes])


def _replay(
    passages: Passages, truth: np.ndarray, strategy: str, seed: int
) -> Iterator[tuple[list[int], Learners]]:
    if not 0 < truth.sum() < len(truth):
        raise TooFewExamples("A simulation needs posts of both classes.")
    random = np.random.default_rng(seed)
    asked = [int(random.choice(np.flatnonzero(truth == label))) for label in (1, 0)]
    while True:
        learners = fit_learners(passages, passages.wholes[asked], truth[asked], np.ones(len(asked)))
        yield asked, learners
        pool = np.setdiff1d(np.arange(len(truth)), asked)
        if not len(pool):
            return
        order = rank(strategy, _scores(learners, passages)[pool], seed)
        asked = asked + pool[order[: 2 + len(asked) // 5]].tolist()


def simulate(
    texts: Sequence[str],
    truth: ArrayLike,
    *,
    language: str,
    strategy: str,
    readings: Sequence[bytes] | None = None,
    seed: int = 0,
    progress: Callable[[float], None] | None = None,
) -> list[int]:
    labels = np.asarray(truth, np.int8)
    for asked, _ in _replay(Passages.of(texts, language, readings), labels, strategy, seed):
        if progress:
            progress(labels[asked].sum() / labels.sum())
        if labels[asked].sum() == labels.sum():
            break
    return asked[: max(2, np.flatnonzero(labels[asked])[-1] + 1)]


def learning_curve(
    texts: Sequence[str],
    truth: ArrayLike,
    *,
    language: str,
    strategy: str,
    readings: Sequence[bytes] | None = None,
    groups: np.ndarray | None = None,
    seed: int = 0,
) -> list[dict[str, float]]:
    labels, passages = np.asarray(truth, np.int8), Passages.of(texts, language, readings)
    held_out = assign_folds(labels, twin_groups(texts) if groups is None else groups, 3, seed) == 0
    test = passages.take(np.flatnonzero(held_out))
    return [
        {
            "labels": len(asked),
            "average_precision": average_precision(labels[held_out], _scores(learners, test)),
        }
        for asked, learners in _replay(
            passages.take(np.flatnonzero(~held_out)), labels[~held_out], strategy, seed
        )
    ]
