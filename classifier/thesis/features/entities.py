"""Finds people, organisations and places by their capitals and a gazetteer."""

import re
from functools import cache, lru_cache

from anyascii import anyascii

from classifier.sentences import Span
from classifier.thesis.features.words import CONTENT, part_of_speech, table, tagged_words

_TOKEN = re.compile(r"(?:https?://|www\.|[@#&\[])\S+|(?P<word>[^\W\d_]\w*(?:-\w+)*)(?:['’]\w+)?|\S|\n")
_MID_SENTENCE = (",", ";", "&", "/")
_LONGEST_ACRONYM = 5


def names_in(text: str, language: str) -> list[str]:
    return [text[start:end] for start, end in find_names(text, language)]


def find_names(text: str, language: str) -> list[Span]:
    names: list[Span] = []
    opening = True
    for token in _TOKEN.finditer(text):
        word = token["word"]
        if word and _is_name(word, opening, language):
            start, end = token.span("word")
            if names and _continues(text[names[-1][1] : start]):
                start = names.pop()[0]
            names.append((start, end))
        opening = not word and token[0] not in _MID_SENTENCE
    return names


def _continues(gap: str) -> bool:
    return len(gap) < 12 and gap.startswith(" ") and _listed("particles").issuperset(gap.split())


@lru_cache(maxsize=200_000)
def _is_name(word: str, opening: bool, language: str) -> bool:
    """At the opening of a sentence a capital says nothing, and neither does a shouted word."""
    plain = anyascii(word).lower()
    if plain in _listed("names"):
        return True
    if word.islower() or len(word) < 2 or plain in _listed("others"):
        return False
    if part_of_speech(plain, language) not in CONTENT:
        return False
    is_everyday = plain in tagged_words(language)
    if word.isupper():
        return not is_everyday and len(word) <= _LONGEST_ACRONYM
    return not opening or (not is_everyday and word in _gazetteer())


@cache
def _listed(kind: str) -> frozenset[str]:
    return frozenset(table("names")[kind].split())


@cache
def _gazetteer() -> frozenset[str]:
    """The proper nouns of both lexicons, less the English words that headlines capitalise."""
    dutch, english = tagged_words("nl"), tagged_words("en")
    return frozenset(
        [word for word, tag in dutch.items() if tag.startswith("N(eigen")]
        + [word for word, tag in english.items() if tag == "NNP" and word.lower() not in english]
    )
