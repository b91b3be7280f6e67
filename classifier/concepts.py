"""Word classes that let a model generalise from "pillen" to "touw", and from Dutch to English."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

_SOURCE = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
_CLASSES = {name: words.split() for name, words in tomllib.loads(_SOURCE).items()}
_LISTED = {word: name for name, words in _CLASSES.items() for word in words} | dict.fromkeys(".!?", "stop")
_PATTERNS = re.compile(
    "|".join(
        f"(?P<{name}>{'|'.join(patterns)})"
        for name, words in _CLASSES.items()
        if (patterns := [word.replace("*", ".*") for word in words if "*" in word])
    )
)
_DIGITS_AS_LETTERS = str.maketrans("01345", "oieas")


@lru_cache(maxsize=200_000)
def concept(word: str) -> str:
    """The class of a clean word, also when it is spelled with digits to dodge a filter; else ""."""
    if word in _LISTED:
        return _LISTED[word]
    word = word.translate(_DIGITS_AS_LETTERS)
    match = _PATTERNS.fullmatch(word)
    return _LISTED.get(word) or (match and match.lastgroup) or ""
