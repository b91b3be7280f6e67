"""What is known of a clean word out of context: its part of speech, and how common it is."""

import tomllib
from collections import Counter
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import pattern.text
from pattern.nl import parser as dutch
from wordfreq import get_frequency_dict

from classifier.layers import clean

PATTERN = Path(pattern.text.__file__).parent  # read from here, as importing pattern.en downloads WordNet

# By the start of Pattern's tag.
_PARTS = {
    "NN": "noun",
    "FW": "noun",
    "VB": "verb",
    "JJ": "adjective",
    "RB": "adverb",
    "RP": "adverb",
    "WR": "adverb",
    "MD": "auxiliary",
    "PR": "pronoun",
    "WP": "pronoun",
    "DT": "determiner",
    "WD": "determiner",
    "IN": "preposition",
    "TO": "preposition",
    "CC": "conjunction",
    "CD": "number",
    "UH": "interjection",
}
PARTS_OF_SPEECH = (*dict.fromkeys(_PARTS.values()), "other")
CONTENT = ("noun", "verb", "adjective", "adverb")

_NEIGHBOURS = {"nl": ("en", "fr", "de"), "en": ("nl", "fr", "de", "es")}
_RAREST = 1e-6  # where wordfreq's small lists end
_FOREIGN = 10  # times as common in another language


@cache
def table(name: str) -> dict[str, Any]:
    """One of our own word lists."""
    return tomllib.loads((Path(__file__).parent / "tables" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def tagged_words(language: str) -> dict[str, str]:
    """Pattern's lexicon: the most likely tag of each word, with its capitals."""
    return (
        dutch.lexicon if language == "nl" else pattern.text.Lexicon(path=str(PATTERN / "en/en-lexicon.txt"))
    )


@lru_cache(maxsize=200_000)
def part_of_speech(word: str, language: str) -> str:
    if not word.isalnum():
        return "other"
    if word in _corrections(language):
        return _corrections(language)[word]
    return _PARTS.get(_tag(word, language)[:2], "other")


def is_finite_verb(word: str, language: str) -> bool:
    return _tag(word, language) in ("VBZ", "VBP", "VBD")


@lru_cache(maxsize=200_000)
def _tag(word: str, language: str) -> str:
    if language == "nl":
        return dutch.find_tags([word], morphology=None, context=None)[0][1]
    return pattern.text.find_tags([word], tagged_words(language))[0][1]


def everyday_frequency(word: str, language: str) -> float:
    return _frequencies(language).get(word, _RAREST)


@lru_cache(maxsize=200_000)
def is_foreign(word: str, language: str) -> bool:
    if len(word) < 3 or not word.isalpha() or word in _corrections(language):
        return False
    if word in tagged_words(language) and _tag(word, language) != "FW":  # "pas" is also French
        return False
    elsewhere = max(everyday_frequency(word, other) for other in _NEIGHBOURS[language])
    return elsewhere > _FOREIGN * everyday_frequency(word, language)


@cache
def _corrections(language: str) -> dict[str, str]:
    return {
        word: part for part, words in table("parts_of_speech")[language].items() for word in words.split()
    }


@cache
def _frequencies(language: str) -> dict[str, float]:
    frequencies: dict[str, float] = Counter()  # type: ignore[assignment]
    for word, frequency in get_frequency_dict(language, "small").items():
        frequencies["".join(clean(word))] += frequency
    return frequencies
