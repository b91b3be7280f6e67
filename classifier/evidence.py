"""The sentences and words that made a model flag a post."""

import re
from dataclasses import dataclass

import numpy as np

from classifier.ensemble import Ensemble
from classifier.passages import Passages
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


def find_evidence(ensemble: Ensemble, text: str, language: str, passages: Passages) -> Evidence:
    if not text.strip():
        return Evidence([], [])
    rows = slice(int(len(passages.spans) > 1), None)
    margins, spans = ensemble.passage_margins(passages)[rows], passages.spans[rows].tolist()
    sentences = [
        (spans[row][0], spans[row][1])
        for row in np.argsort(-margins, kind="stable")[:_MOST_SENTENCES]
        if margins[row] >= min(margins.max() - _CLOSE, 0)
    ]
    effects = {
        word: effect
        for sentence in sentences
        for word, effect in _word_effects(ensemble, text, language, sentence).items()
    }
    least = _TELLING * max([0, *effects.values()])
    words = sorted((word for word in effects if effects[word] > least), key=lambda word: -effects[word])
    return Evidence(sentences, words[:_MOST_WORDS])


def _word_effects(ensemble: Ensemble, text: str, language: str, sentence: Span) -> dict[Span, float]:
    """How far the fast stage's margin for the sentence falls without each of its words."""
    start, end = sentence
    words = [match.span() for match in _WORD_OR_EMOJI.finditer(text, start, end)]
    variants = Passages.of([text[start:end], *(text[start:a] + text[b:end] for a, b in words)], language)
    margins = ensemble.passage_margins(variants)[variants.wholes]
    return dict(zip(words, margins[0] - margins[1:], strict=True))
