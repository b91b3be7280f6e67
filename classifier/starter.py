"""How a centre's own examples are mixed with the starter's, whose weight fades as the own ones arrive."""

import numpy as np

from classifier.examples import Examples
from classifier.folds import twin_groups
from classifier.tasks import TASKS

HALF_LIFE = 100  # with this many own posts of the rarer class, a starter post counts half
_FREE_NEGATIVES = 300
_NEGATIVES_PER_POSITIVE = 30


def combine(parts: list[Examples]) -> Examples:
    """All parts in order, with groups and spans filled in; with readings only if every part has them."""
    texts = [text for part in parts for text in part.texts]
    groups, first = twin_groups(texts), 0
    for part in parts:
        if part.groups is not None:
            numbers = np.unique(part.groups, return_inverse=True)[1]
            groups[first : first + len(numbers)] = len(texts) + first + numbers
        first += len(part.texts)
    is_read = all(part.readings is not None or not part.texts for part in parts)
    return Examples(
        texts,
        np.concatenate([part.labels.reshape(-1, len(TASKS)) for part in parts]),
        groups,
        [reading for part in parts for reading in part.readings or []] if is_read else None,
        [spans for part in parts for spans in part.spans or [[]] * len(part.texts)],
    )


def training_weights(truth: np.ndarray, own: np.ndarray) -> np.ndarray:
    """Thousands of own negatives beside a few own positives would teach that the centre's posts are
    harmless whatever they say, so their total weight grows with the positives."""
    if own.all():
        return np.ones(len(truth))
    positives, negatives = np.sum(own & (truth == 1)), np.sum(own & (truth == 0))
    negative = min(1, (_FREE_NEGATIVES + _NEGATIVES_PER_POSITIVE * positives) / max(negatives, 1))
    starter = HALF_LIFE / (HALF_LIFE + min(positives, negatives))
    return np.where(own, np.where(truth == 0, negative, 1.0), starter)


def recall_weights(truth: np.ndarray, own: np.ndarray) -> np.ndarray:
    """The starter's positives together fill the own ones up to HALF_LIFE, and count for nothing after."""
    lacking = max(HALF_LIFE - np.sum(own & (truth == 1)), 0)
    return np.where(own, 1.0, lacking / max(np.sum(~own & (truth == 1)), 1))
