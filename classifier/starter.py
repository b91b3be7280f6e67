"""How a centre's own examples are mixed with the starter's, whose weight fades as the own ones arrive."""

import numpy as np

from classifier.examples import Examples
from classifier.folds import twin_groups
from classifier.tasks import TASKS

HALF_LIFE = 100  # with this many own posts of the rarer class, a starter post counts half
_FREE_NEGATIVES = 10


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


def faded_weights(truth: np.ndarray, own: np.ndarray) -> np.ndarray:
    rarer = min(np.sum(own & (truth == label)) for label in (0, 1))
    return np.where(own, 1.0, HALF_LIFE / (HALF_LIFE + rarer))


def training_weights(truth: np.ndarray, own: np.ndarray) -> np.ndarray:
    """Faded weights, with a cap on the own negatives together that lifts as own positives arrive.

    Thousands of own negatives beside a few own positives would teach that whatever sounds like the
    centre's posts is harmless.
    """
    weights, negative = faded_weights(truth, own), own & (truth == 0)
    cap = _FREE_NEGATIVES + np.sum(own & (truth == 1)) ** 2 / 3
    if not own.all() and negative.sum() > cap:
        weights[negative] = cap / negative.sum()
    return weights


def recall_weights(truth: np.ndarray, own: np.ndarray) -> np.ndarray:
    """The starter's positives together fill the own ones up to HALF_LIFE, and count for nothing after."""
    lacking = max(HALF_LIFE - np.sum(own & (truth == 1)), 0)
    return np.where(own, 1.0, lacking / max(np.sum(~own & (truth == 1)), 1))
