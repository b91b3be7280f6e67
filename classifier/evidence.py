"""The sentences and words that made a model flag a post."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from classifier.sentences import Span

_MOST_SENTENCES = 3
_MOST_WORDS = 6
_CLOSE = 0.35  # a sentence counts if its margin is this close to the best one's, or positive
_TELLING = 0.3  # a word counts if it does this share of what the strongest word does
_WORD_OR_EMOJI = re.compile(r"\w+(?:['’]\w+)*|[\u2600-\u27bf\U0001f000-\U0001faff]")


@dataclass(frozen=True)
class Evidence:
    """Code-point ranges in the post, the strongest first."""

    sentences: list[Span]
    words: list[Span]


Margins = Callable[[Sequence[str]], np.ndarray]


def find_evidence(text: str, spans: list[Span], margins: np.ndarray, margins_of: Margins) -> Evidence:
    """From the margins of the post's sentences, and a quick way to get those of other texts."""
    if not text.strip():
        return Evidence([], [])
    sentences = [
        spans[row]
        for row in np.argsort(-margins, kind="stable")[:_MOST_SENTENCES]
        if margins[row] >= min(margins.max() - _CLOSE, 0)
    ]
    effects = {
        word: effect
        for sentence in sentences
        for word, effect in _word_effects(text, sentence, margins_of).items()
    }
    least = _TELLING * max([0, *effects.values()])
    words = sorted((word for word in effects if effects[word] > least), key=lambda word: -effects[word])
    return Evidence(sentences, words[:_MOST_WORDS])


def _word_effects(text: str, sentence: Span, margins_of: Margins) -> dict[Span, float]:
    """How far the sentence's margin falls without each of its words."""
    start, end = sentence
    words = [match.span() for match in _WORD_OR_EMOJI.finditer(text, start, end)]
    margins = margins_of([text[start:end], *(text[start:a] + text[b:end] for a, b in words)])
    return dict(zip(words, margins[0] - margins[1:], strict=True))
