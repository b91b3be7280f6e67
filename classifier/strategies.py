"""Which posts to annotate next: modAL ranks the pool, and a varied batch is taken from the top."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from modAL.disagreement import max_disagreement_sampling
from modAL.uncertainty import uncertainty_sampling
from modAL.utils.selection import multi_argmax
from sklearn.linear_model import LogisticRegression

from classifier.batches import varied_batch
from classifier.detector import Detector
from classifier.ensemble import Ensemble, pool, stages_for
from classifier.examples import Examples
from classifier.passages import Passages
from classifier.topics import topic_vectors


@dataclass(frozen=True)
class Query:
    """All that a strategy may know. Posts are numbered as in `passages`."""

    ensemble: Ensemble
    passages: Passages
    topics: np.ndarray
    unlabelled: np.ndarray
    exemplars: np.ndarray  # known positives that do not name suicide
    seed: int


class _Committee:
    """The ensemble as modAL knows a classifier and a committee; a sample is a post's number."""

    def __init__(self, query: Query) -> None:
        self._ensemble, self._passages = query.ensemble, query.passages

    def __len__(self) -> int:
        return len(self._passages.views)

    def __iter__(self) -> Iterator[str]:
        return iter(self._passages.views)

    def predict_proba(self, posts: np.ndarray) -> np.ndarray:
        positive = self._ensemble.predict_proba(self._passages)[posts]
        return np.stack([1 - positive, positive], axis=-1)

    def vote_proba(self, posts: np.ndarray) -> np.ndarray:
        margins = [pool(m, self._passages)[posts] for m in self._ensemble.margins(self._passages).values()]
        positive = self._ensemble.calibrate(np.column_stack(margins), stages_for(self._passages)[-1])
        return np.stack([1 - positive, positive], axis=-1)


Utilities = tuple[np.ndarray, np.ndarray]  # as modAL gives them: places among the unlabelled, and their worth


def _uncertain(query: Query) -> Utilities:
    return uncertainty_sampling(_Committee(query), query.unlabelled, len(query.unlabelled))


def _committee(query: Query) -> Utilities:
    return max_disagreement_sampling(_Committee(query), query.unlabelled, len(query.unlabelled))


def _likely(query: Query) -> Utilities:
    return multi_argmax(_Committee(query).predict_proba(query.unlabelled)[:, 1], len(query.unlabelled))


def _random(query: Query) -> Utilities:
    chances = np.random.default_rng(query.seed).random(len(query.unlabelled))
    return multi_argmax(chances, len(chances))


def _resembling(query: Query) -> Utilities:
    """Learns to tell the exemplars from the pool; the posts that it mistakes for exemplars come first."""
    if not len(query.exemplars):
        return _likely(query)
    vectors = query.topics
    if "meaning" in query.passages.views:
        vectors = np.hstack([vectors / 2, query.passages.views["meaning"][query.passages.wholes]])
    posts = np.concatenate([query.exemplars, query.unlabelled])
    model = LogisticRegression(class_weight="balanced").fit(vectors[posts], np.isin(posts, query.exemplars))
    return multi_argmax(model.decision_function(vectors[query.unlabelled]), len(query.unlabelled))


STRATEGIES: dict[str, Callable[[Query], Utilities]] = {
    "uncertain": _uncertain,
    "committee": _committee,
    "likely": _likely,
    "random": _random,
    "resembling": _resembling,
}


def ask(strategy: str, query: Query, count: int) -> list[int]:
    """Up to `count` of the unlabelled posts, the best first."""
    if strategy not in STRATEGIES:
        raise ValueError(f"The strategy must be one of {', '.join(STRATEGIES)}.")
    places, utilities = STRATEGIES[strategy](query)
    ranked = query.unlabelled[places[np.argsort(-utilities, kind="stable")]]
    # A random batch is varied as it is, and steering it would spoil it as the baseline.
    topics = np.zeros_like(query.topics) if strategy == "random" else query.topics
    return varied_batch(ranked, count, topics, query.passages)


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
    """Indices of the posts that teach most about `severe`; fewer than `count` if the rest are copies."""
    if not texts:
        return []
    unlabelled = np.arange(len(texts))
    if strategy == "resembling" and implicit_positives and implicit_positives.texts:
        texts = [*texts, *implicit_positives.texts]
        readings = readings and implicit_positives.readings and [*readings, *implicit_positives.readings]
    query = Query(
        detector.ensembles_["severe"],
        detector.passages(texts, readings),
        topic_vectors(texts, detector.language),
        unlabelled,
        np.arange(len(unlabelled), len(texts)),
        seed,
    )
    return ask(strategy, query, count)
