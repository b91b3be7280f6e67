"""Extracts the multiword terms of a background corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log2

import numpy as np
from scipy.special import xlogy
from scipy.stats import rankdata

from classifier.layers import clean
from classifier.ranges import numbers_in_ranges
from classifier.thesis.features.entities import names_in
from classifier.thesis.features.tokens import Tokens
from classifier.thesis.features.words import everyday_frequency, is_finite_verb, is_foreign

MOST = 250
FEWEST_SIGHTINGS = 3
_LONGEST = 4  # content words
_SIGNIFICANT = 10.83  # the log-likelihood that chance exceeds once in a thousand times
_MEANINGFUL = ("noun", "verb", "adjective")
_LINKING = ("preposition", "determiner")
_POSSESSIVES = ("mijn", "mn", "zijn", "zn", "haar", "my", "his", "her")
_LONGEST_LINK = 2  # as in "einde aan mijn leven"

Lemmas = tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Candidate:
    phrase: str  # as it is most often written
    sightings: int
    log_likelihood: float  # the mean of its words, against everyday language
    c_value: float


def extract_terms(texts: Sequence[str], language: str, most: int = MOST) -> list[Candidate]:
    names = [names_in(text, language) for text in texts]
    return best_terms(Tokens(texts, language), np.arange(len(texts)), names, most)


def best_terms(
    tokens: Tokens, rows: np.ndarray, names: Sequence[Sequence[str]], most: int = MOST
) -> list[Candidate]:
    """The terms of some of the texts, best first by their ranks on both measures."""
    stream = tokens.stream[numbers_in_ranges(tokens.edges[rows], tokens.edges[rows + 1])]
    counts = np.bincount(stream, minlength=len(tokens.words))
    in_names = Counter(word for row in rows for name in names[row] for word in clean(name))
    usable = np.isin(tokens.parts, _MEANINGFUL) & (counts > 0)
    for number in np.flatnonzero(usable):
        word = tokens.words[number]
        usable[number] = 2 * in_names[word] <= counts[number] and _suits_a_term(word, tokens.language)

    spellings: dict[Lemmas, list[Lemmas]] = defaultdict(list)
    for lemmas, words in _chunks(tokens, rows, usable):
        spellings[lemmas].append(words)
    sightings = {lemmas: len(seen) for lemmas, seen in spellings.items() if len(seen) >= FEWEST_SIGHTINGS}
    total = counts[tokens.parts != "other"].sum()
    candidates = []
    for lemmas, c_value in c_values(sightings).items():
        [(words, _)] = Counter(spellings[lemmas]).most_common(1)
        content = [word for word in words if usable[word]]
        everyday = np.array([everyday_frequency(tokens.words[word], tokens.language) for word in content])
        termhood = float(log_likelihood(counts[content], total, everyday).mean())
        if termhood >= _SIGNIFICANT and c_value > 0 and "noun" in tokens.parts[content]:
            phrase = " ".join(tokens.words[word] for word in words)
            candidates.append(Candidate(phrase, sightings[lemmas], termhood, c_value))
    ranks = rankdata([c.log_likelihood for c in candidates]) + rankdata([c.c_value for c in candidates])
    return [candidates[place] for place in np.argsort(-ranks, kind="stable")[:most]]


def log_likelihood(seen: np.ndarray, total: int, everyday: np.ndarray) -> np.ndarray:
    """The G-test of counts against known frequencies; negative for a word that is rarer here."""
    expected, rest = total * everyday, total - seen
    ratio = xlogy(seen, seen / expected) + xlogy(rest, rest / (total - expected))
    return 2 * ratio * np.sign(seen - expected)


def c_values(sightings: dict[Lemmas, int]) -> dict[Lemmas, float]:
    """Sightings less the mean of the longer terms that hold it, weighted by length."""
    longer = defaultdict(list)
    for term, count in sightings.items():
        for part in {term[a:b] for a in range(len(term)) for b in range(a + 2, len(term) + 1)} - {term}:
            longer[part].append(count)
    return {
        term: log2(len(term)) * (count - sum(longer[term]) / max(len(longer[term]), 1))
        for term, count in sightings.items()
    }


def _suits_a_term(word: str, language: str) -> bool:
    """A finite verb would make a clause of it, such as "mama zei"."""
    return (
        len(word) > 1
        and word.isalpha()
        and not (is_foreign(word, language) or is_finite_verb(word, language))
    )


def _chunks(tokens: Tokens, rows: np.ndarray, usable: np.ndarray) -> Iterator[tuple[Lemmas, Lemmas]]:
    """Each row of usable words with only links between them: its lemmas, and all its words."""
    is_link = (np.isin(tokens.parts, _LINKING) | np.isin(tokens.words, _POSSESSIVES)).tolist()
    is_usable, lemma_keys, edges = usable.tolist(), tokens.lemma_keys.tolist(), tokens.sentence_edges
    for sentence in tokens.sentences_of(rows):
        words = tuple(tokens.stream[edges[sentence] : edges[sentence + 1]].tolist())
        chunk: list[int] = []
        for place, word in enumerate(words):
            if is_usable[word]:
                chunk = [*chunk[1 - _LONGEST :], place]
                lemmas = tuple(lemma_keys[words[i]] for i in chunk)
                for first in range(len(chunk) - 1):
                    yield lemmas[first:], words[chunk[first] : place + 1]
            elif chunk and not (is_link[word] and place - chunk[-1] <= _LONGEST_LINK):
                chunk = []
