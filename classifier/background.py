"""Random words at their everyday frequencies, which the n-gram learners are taught as harmless.

Labelled posts are mostly hard cases. Among those "leven" looks alarming; in the language at large it is not.
"""

from functools import lru_cache

import numpy as np
from wordfreq import get_frequency_dict

from classifier.passages import NGRAM_VIEWS, Passages

_LINES = 6000
_WORDS_A_LINE = (4, 14)


@lru_cache(maxsize=8)
def background(language: str, wording: tuple[str, ...] = NGRAM_VIEWS["wording"]) -> Passages:
    frequencies = get_frequency_dict(language, "small")
    chances = np.array(list(frequencies.values()))
    random = np.random.default_rng(0)
    ends = random.integers(*_WORDS_A_LINE, _LINES).cumsum()
    words = random.choice(list(frequencies), ends[-1], p=chances / chances.sum())
    lines = (" ".join(line) + "." * (number % 2) for number, line in enumerate(np.split(words, ends[:-1])))
    return Passages.of(list(lines), language, wording=wording)
