"""A word bigram model on top of wordfreq's frequencies."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

EDGE = "."  # stands for all punctuation, and for both ends of a message


def unit(word: str) -> str:
    return word if word[-1:].isalnum() else EDGE


def chance_of(word: str, zipf: float) -> float:
    return 0.12 if word == EDGE else 10 ** (max(zipf, 2) - 9)


class LanguageModel:
    def __init__(self, sentences: Iterable[str]) -> None:
        """The sentences are in lower case, with a space between tokens."""
        self._pairs = Counter(
            pair for sentence in sentences for pair in pairwise([EDGE, *map(unit, sentence.split()), EDGE])
        )
        uses: Counter[str] = Counter()
        doubt: Counter[str] = Counter()
        for (first, _), count in self._pairs.items():
            uses[first] += count
            doubt[first] += 3
        self._weights = {
            word: (doubt[word] / (uses[word] + doubt[word]), 1 / (uses[word] + doubt[word])) for word in uses
        }

    def affinity(self, first: str, second: str, chance: float) -> float:
        """The log of how much likelier than its own chance the second word is after the first."""
        unseen, each = self._weights.get(first, (1.0, 0.0))
        return math.log(unseen + each * self._pairs.get((first, second), 0) / chance)
