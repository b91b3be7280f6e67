"""Ways in which two spellings of one word resemble each other."""

import re
import unicodedata
from itertools import product

_REPEAT = re.compile(r"([^\W\d_]{1,4}?)\1{2,}")
_RUN = re.compile(r"(.)\1+")
_SOUNDS = {
    "sch": "sg", "ch": "g", "ij": "Y", "ei": "Y", "ey": "Y", "y": "Y", "ou": "W", "au": "W", "ouw": "W",
    "auw": "W", "ie": "i", "ck": "k", "c": "k", "q": "k", "x": "ks", "ph": "f", "th": "t", "dt": "t",
    "d": "t", "z": "s", "v": "f", "b": "p", "h": "", "8": "agt", "'": "", "-": "",
}  # fmt: skip
_SOUND = re.compile("|".join(sorted(_SOUNDS, key=len, reverse=True)))
_WEAK_ENDING = re.compile(r"(?:en|uh|eh)$")
_MOST_RUNS = 4


def cut_repeats(word: str) -> str:
    """A letter or a few letters, three times or more, become two."""
    return _REPEAT.sub(r"\1\1", word)


def unstretched(word: str) -> list[str]:
    """The word with each run of a letter as one or as two."""
    pieces = _RUN.split(word)
    if not 1 < len(pieces) <= 2 * _MOST_RUNS + 1:
        return []
    choices = [(piece, piece * 2) if number % 2 else (piece,) for number, piece in enumerate(pieces)]
    return ["".join(choice) for choice in product(*choices)]


def without_accents(word: str) -> str:
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))


def sound(word: str) -> str:
    """Equal for spellings that sound much alike."""
    word = _WEAK_ENDING.sub("e", without_accents(word))
    return _RUN.sub(r"\1", _SOUND.sub(lambda match: _SOUNDS[match[0]], word))


def consonants(word: str) -> str:
    """What is left when a word is typed in haste."""
    return word[0] + re.sub("[aeiou]", "", word[1:])


def deletions(word: str) -> set[str]:
    """Two words that are one slip apart have one of these in common."""
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}
