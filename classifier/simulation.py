"""Replays active learning on posts whose labels are known, with the detector's own learners."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from classifier.ensemble import Ensemble
from classifier.examples import TooFewExamples
from classifier.folds import assign_folds, twin_groups
from classifier.keyword import keyword_scores
from classifier.lessons import Labels
from classifier.metrics import average_precision
from classifier.passages import Passages
from classifier.strategies import Query, ask
from classifier.tasks import UNKNOWN
from classifier.topics import topic_vectors

# Each batch is this share of the labels so far: one more label changes little once there are many.
SIMULATION_GROWTH = 0.03
_CURVE_GROWTH = 0.25
_CURVE_PARTS = 3  # one of which is held out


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
    """The posts as asked, from one known post of each class until every positive is found."""
    labels = np.asarray(truth, np.int8)
    passages = Passages.of(texts, language, readings)
    for asked, _ in replay(texts, passages, labels, language, strategy, seed, SIMULATION_GROWTH):
        found = np.flatnonzero(labels[asked]).tolist()
        if progress:
            progress(len(found) / labels.sum())
        if len(found) == labels.sum():
            break
    return asked[: max(found[-1] + 1, 2)]


def learning_curve(
    texts: Sequence[str],
    truth: ArrayLike,
    *,
    language: str,
    strategy: str,
    readings: Sequence[bytes] | None = None,
    groups: np.ndarray | None = None,
    seed: int = 0,
) -> list[dict[str, Any]]:
    """Average precision on a held-out third of the posts, as the strategy asks for the rest."""
    labels = np.asarray(truth, np.int8)
    folds = assign_folds(labels, twin_groups(texts) if groups is None else groups, _CURVE_PARTS, seed)
    train, test = np.flatnonzero(folds != 0), np.flatnonzero(folds == 0)
    passages = Passages.of(texts, language, readings)
    held_out = passages.take(test)
    rounds = replay(
        [texts[i] for i in train.tolist()],
        passages.take(train),
        labels[train],
        language,
        strategy,
        seed,
        _CURVE_GROWTH,
    )
    return [
        {
            "labels": len(asked),
            "average_precision": average_precision(labels[test], model.predict_proba(held_out)),
        }
        for asked, model in rounds
    ]


def replay(
    texts: Sequence[str],
    passages: Passages,
    truth: np.ndarray,
    language: str,
    strategy: str,
    seed: int,
    growth: float,
) -> Iterator[tuple[list[int], Ensemble]]:
    """After each batch: the posts asked so far, and the model learned from them."""
    if not 0 < truth.sum() < len(truth):
        raise TooFewExamples("A simulation needs posts of both classes.")
    random = np.random.default_rng(seed)
    topics, implicit = topic_vectors(texts, language), keyword_scores(texts, language) == 0
    asked = [int(random.choice(np.flatnonzero(truth == label))) for label in (1, 0)]
    known = np.full(len(truth), UNKNOWN, np.int8)
    while True:
        known[asked] = truth[asked]
        ensemble = Ensemble.fit(passages, Labels(known))
        yield asked, ensemble
        if len(asked) == len(truth):
            return
        unlabelled, exemplars = np.flatnonzero(known == UNKNOWN), np.flatnonzero((known == 1) & implicit)
        query = Query(ensemble, passages, topics, unlabelled, exemplars, int(random.integers(2**32)))
        asked = asked + ask(strategy, query, 1 + int(growth * len(asked)))
