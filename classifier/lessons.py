"""What learners are taught: whole posts, single sentences, and harmless lines joined into long posts."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, issparse, vstack

from classifier.passages import Passages
from classifier.sentences import LONGEST
from classifier.tasks import UNKNOWN

_HARMLESS_SENTENCES_PER_MARKED = 5
_NEGATIVES_PER_JOIN = 12
_MOST_JOINS = 500
_JOIN_PARTS = (3, 14)
_JOIN_REACH = 150  # neighbours in a corpus tend to share a language, as the lines of one post do


@dataclass(frozen=True)
class Labels:
    """One task's labels for the posts of some Passages."""

    truth: np.ndarray  # 1, 0 or UNKNOWN
    weights: np.ndarray | None = None
    marked: np.ndarray | None = None  # for each passage: is it a sentence marked suicidal?
    background: Passages | None = None  # further negatives, for the learners whose view they have


@dataclass(frozen=True)
class Lessons:
    rows: np.ndarray  # of the passages
    joins: csr_array  # which of those rows each invented post is made of
    truth: np.ndarray  # of the rows, then of the joins
    weights: np.ndarray
    background: dict[str, csr_array]  # by view

    @classmethod
    def of(cls, passages: Passages, labels: Labels) -> Self:
        random = np.random.default_rng(0)
        truth = labels.truth[passages.posts]
        weights = np.ones(len(truth)) if labels.weights is None else labels.weights[passages.posts]
        whole = np.zeros(len(truth), bool)
        whole[passages.wholes] = True

        taught = whole & (truth != UNKNOWN)
        if labels.marked is not None:
            marked = labels.marked & (truth == 1)
            harmless = random.permutation(np.flatnonzero(~whole & (truth == 0)))
            taught |= marked
            taught[harmless[: _HARMLESS_SENTENCES_PER_MARKED * marked.sum()]] = True
        rows = np.flatnonzero(taught)

        lines = (truth[rows] == 0) & (np.diff(passages.spans[rows])[:, 0] <= LONGEST)
        joins = _joins(np.flatnonzero(lines), len(rows), random)
        extra = labels.background
        return cls(
            rows,
            joins,
            np.concatenate([truth[rows], np.zeros(joins.shape[0], np.int8)]),
            np.concatenate([weights[rows], joins @ weights[rows] / joins.sum(axis=1)]),
            {name: view[extra.wholes[: len(rows)]] for name, view in extra.views.items()} if extra else {},
        )

    def in_view(self, name: str, view: Any) -> tuple[Any, np.ndarray, np.ndarray]:
        """The features, truth and weights to fit one learner on."""
        taught = view[self.rows]
        joined = self.joins @ taught
        if issparse(view):
            joined.data[:] = 1
            background = [self.background[name]] if name in self.background else []
            features = vstack([taught, joined, *background], format="csr")
        else:
            features = np.concatenate([taught, joined / np.linalg.norm(joined, axis=1, keepdims=True)])
        added = (0, features.shape[0] - len(self.truth))
        return features, np.pad(self.truth, added), np.pad(self.weights, added, constant_values=1)


def _joins(lines: np.ndarray, rows: int, random: np.random.Generator) -> csr_array:
    """Without these, enough harmless lines in one post add up to a flag."""
    count = min(len(lines) // _NEGATIVES_PER_JOIN, _MOST_JOINS)
    join = np.repeat(np.arange(count, dtype=np.int32), random.integers(*_JOIN_PARTS, count))
    places = join * len(lines) // max(count, 1) + random.integers(-_JOIN_REACH, _JOIN_REACH, len(join))
    parts = lines.take(places, mode="wrap").astype(np.int32)
    return csr_array((np.ones(len(join), np.float32), (join, parts)), (count, rows))
