"""How positive and negative a post is, by two lexicons and by its emoticons."""

import html
import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

import numpy as np
import pattern.nl
import pattern.text

from classifier.layers import clean, lemma
from classifier.thesis.features.tokens import Tokens, share
from classifier.thesis.features.words import PATTERN, table

LAST = 10  # tokens
_WEAKEST = {"PAT": 0.1, "DUO": 0.01}


def word_polarity(tokens: Tokens, uploaded: Sequence[tuple[str, float]]) -> dict[str, np.ndarray]:
    language = tokens.language
    lexicons = {"PAT": _patterns(language), "DUO": _averaged(uploaded) or _our_own(language)}
    layers = {"": tokens.counts(), "-last": tokens.counts(LAST)}
    measures: dict[str, np.ndarray] = {}
    for name, lexicon in lexicons.items():
        scores = np.array([lexicon.get(word, lexicon.get(lemma(word, language), 0)) for word in tokens.words])
        scores[np.abs(scores) < _WEAKEST[name]] = 0
        for layer, counts in layers.items():
            balance = _balance(counts @ (scores > 0), counts @ (scores < 0), counts @ scores)
            measures |= {f"{name}-{measure}{layer}": values for measure, values in balance.items()}
    return measures


def emoticon_polarity(texts: Sequence[str]) -> dict[str, np.ndarray]:
    found = [emoticon_scores(text) for text in texts]
    positive = np.array([sum(score > 0 for score in scores) for scores in found])
    negative = np.array([len(scores) for scores in found]) - positive
    balance = _balance(positive, negative, np.array([sum(scores) for scores in found]))
    return {f"EMO-{name}": v for name, v in (balance | {"count+": positive, "count-": negative}).items()}


def emoticon_scores(text: str) -> list[int]:
    return [score for run in text.split() for score in _run_scores(run)]


@lru_cache(maxsize=200_000)
def _run_scores(run: str) -> list[int]:
    emoticons, scores = _emoticons()
    return [scores[match.lastindex or 0] for match in emoticons.finditer(html.unescape(run).lower())]


def _balance(positive: np.ndarray, negative: np.ndarray, total: np.ndarray) -> dict[str, np.ndarray]:
    matched = positive + negative
    return {"ratio+": share(positive, matched), "ratio-": share(negative, matched), "sum": total}


@cache
def _patterns(language: str) -> Mapping[str, float]:
    english = pattern.text.Sentiment(path=str(PATTERN / "en/en-sentiment.xml"))
    lexicon = pattern.nl.sentiment if language == "nl" else english
    # Pattern averages the senses of each part of speech; its inflected forms lack the overall mean.
    return _averaged([(word, (senses.get(None) or senses["JJ"])[0]) for word, senses in lexicon.items()])


@cache
def _our_own(language: str) -> Mapping[str, float]:
    return {
        word: float(score) for score, words in table("polarity")[language].items() for word in words.split()
    }


def _averaged(entries: Sequence[tuple[str, float]]) -> Mapping[str, float]:
    scores: dict[str, list[float]] = {}
    for word, score in entries:
        scores.setdefault(" ".join(clean(word)), []).append(score)
    return {word: sum(senses) / len(senses) for word, senses in scores.items()}


@cache
def _emoticons() -> tuple[re.Pattern[str], dict[int, int]]:
    """One expression with a group for each score, and the score of each group."""
    listed = {int(score): emoticons.split() for score, emoticons in table("emoticons").items()}
    openings = re.escape("".join(sorted({face[0] for faces in listed.values() for face in faces})))
    groups = "|".join(f"({'|'.join(map(_expression, faces))})" for faces in listed.values())
    return re.compile(f"(?=[{openings}])(?:{groups})"), dict(enumerate(listed, start=1))


def _expression(face: str) -> str:
    """Sideways faces may cling to the word before them, as in "leuk:)", but "(zie boven):" is no face."""
    if len(face) == 1:
        return face
    before, nose = ("", "-?") if face[0] in ":;=<" else (r"(?<![^\s.,!?])", "")
    return rf"{before}{re.escape(face[0])}{nose}{re.escape(face[1:])}+(?![\w/\\])"
