"""How a post is written: its length, capitals, names, kinds of words and readability."""

import re
from collections.abc import Sequence

import numpy as np

from classifier.layers import original
from classifier.thesis.features.tokens import Tokens, share
from classifier.thesis.features.words import PARTS_OF_SPEECH, is_foreign, table

_CAPITAL = re.compile("[A-Z]")
_SHOUTED = re.compile(r"[A-Z][^\sA-Z]*+[A-Z]\S*")
_SYLLABLE = re.compile("[aeiouy]+")
_LONG_WORD = 7  # letters, as in LIX
# Flesch's reading ease and Douma's Dutch version: the base, per word in a sentence, per syllable in a word.
_READING_EASE = {"en": (206.835, 1.015, 84.6), "nl": (206.84, 0.93, 77.0)}


def surface(texts: Sequence[str]) -> dict[str, np.ndarray]:
    counts = [
        (len(text), len(_CAPITAL.findall(text)), len(text.split()), len(_SHOUTED.findall(text)))
        for text in map(original, texts)
    ]
    characters, capitals, tokens, shouted = np.reshape(counts, (-1, 4)).T
    return {
        "LENGTH": np.log(np.maximum(characters, 1)),
        "CAPS-char": share(capitals, characters),
        "CAPS-token": share(shouted, tokens),
    }


def name_counts(names: Sequence[Sequence[str]]) -> dict[str, np.ndarray]:
    counts = np.array([len(found) for found in names])
    unique = np.array([len({name.casefold() for name in found}) for found in names])
    return {"NE-presence": counts > 0, "NE-count": counts, "NE-unique": unique}


def wording(tokens: Tokens) -> dict[str, np.ndarray]:
    counts = tokens.counts()
    is_word = tokens.by_word(lambda word, _: word.isalpha(), bool)
    words = counts @ is_word

    def per_word(values: np.ndarray) -> np.ndarray:
        return share(counts @ (values * is_word), words)

    allness = np.isin(tokens.words, table("allness")[tokens.language].split())
    foreign = tokens.by_word(is_foreign, bool)
    letters = tokens.by_word(lambda word, _: len(word))
    syllables = per_word(tokens.by_word(lambda word, _: len(_SYLLABLE.findall(word)) or 1))
    sentence_length = share(words, np.diff(tokens.first_sentences))
    base, for_length, for_syllables = _READING_EASE[tokens.language]
    ease = np.clip(base - for_length * sentence_length - for_syllables * syllables, 0, 120)
    variety = share(counts.sign() @ is_word, np.sqrt(words))  # Guiraud's index, which length sways little
    return {
        "ALLNESS": np.column_stack([per_word(allness), counts.sign() @ allness]),
        "CODESWITCH": np.column_stack([per_word(foreign), share(_switches(tokens, foreign, is_word), words)]),
        "POS": np.column_stack(
            [share(counts @ (tokens.parts == part), np.diff(tokens.edges)) for part in PARTS_OF_SPEECH]
        ),
        "READABILITY": np.column_stack(
            [ease, sentence_length, syllables, per_word(letters), per_word(letters >= _LONG_WORD), variety]
        ),
    }


def _switches(tokens: Tokens, foreign: np.ndarray, is_word: np.ndarray) -> np.ndarray:
    """How often each text changes language from one word to the next."""
    places = np.flatnonzero(is_word[tokens.stream])
    abroad, texts = foreign[tokens.stream[places]], tokens.texts_at(places)
    switched = (abroad[1:] != abroad[:-1]) & (texts[1:] == texts[:-1])
    return np.bincount(texts[1:][switched], minlength=len(tokens.edges) - 1)
