"""Takes a batch from a ranking without spending a volunteer's time on the same post twice."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from classifier.passages import Passages

_SHORTLIST = 2  # times the batch
_NEAR_DUPLICATE = 0.7  # the share of their n-grams that two posts have in common


def varied_batch(ranked: np.ndarray, count: int, topics: np.ndarray, passages: Passages) -> list[int]:
    """Maximal marginal relevance: a post drops down the shortlist as far as its topic is covered."""
    shortlist = np.fromiter(islice(_distinct(ranked, passages, _SHORTLIST * count), _SHORTLIST * count), int)
    worth, covered = np.linspace(1, 0, len(shortlist)), np.zeros(len(shortlist))
    batch = []
    for _ in range(min(count, len(shortlist))):
        best = np.argmax(worth - covered)
        batch.append(int(shortlist[best]))
        worth[best] = -np.inf
        covered = np.maximum(covered, topics[shortlist] @ topics[shortlist[best]])
    return batch


def _distinct(ranked: np.ndarray, passages: Passages, block: int) -> Iterator[int]:
    """The ranking without near-duplicates of posts higher up, compared a block at a time."""
    kept = ranked[:0]
    for start in range(0, len(ranked), max(block, 64)):
        posts = np.concatenate([kept, ranked[start : start + max(block, 64)]])
        ngrams = passages.views["wording"][passages.wholes[posts]]
        shared = (ngrams @ ngrams.T).toarray()
        alike = shared >= _NEAR_DUPLICATE * (shared.diagonal()[:, None] + shared.diagonal() - shared)
        keep = np.arange(len(posts)) < len(kept)
        for place in range(len(kept), len(posts)):
            keep[place] = not alike[place, keep].any()
            if keep[place]:
                yield posts[place]
        kept = posts[keep]
