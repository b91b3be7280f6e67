"""Reads words that were bent to get past a filter: z3lfm00rd, z*lfmoord, d.o.o.d, z e l f m o o r d."""

import re
from itertools import islice, product

from classifier.normalizer.lexicon import Lexicon
from classifier.normalizer.spelling import without_accents

SHORTEST = 4
_MOST_READINGS = 700
_LOOKALIKES = dict(zip("аеорсухіѕкмοαεν", "aeopcyxiskmoaev", strict=True))  # Cyrillic and Greek
_STANDS_FOR: dict[str, str | list[str]] = {
    "0": "o", "1": "il", "3": "e", "4": "a", "5": "s", "7": "t", "@": "ao", "$": "s", "€": "e", "!": "i",
    "*": "eoaiulrdnmstfjkgp",
    **{mark: [""] for mark in "./_-\u00ad\u200b\u200c\u200d\u2060"},
    **_LOOKALIKES,
}  # fmt: skip
# 3de, 10min, ps4, 1-op-1, and words with one honest hyphen or stroke
_HONEST = re.compile(r"\d+(?:ste|de|e|en|tal|[a-z]{1,3})|[a-z]{1,3}\d+|.*\d-.*|\w+[-/]\w+")
_RISK_WORDS = re.compile("zelfmoord|zelfdod|suicid|dood")


def unmasked(word: str, lexicon: Lexicon) -> str | None:
    """The commonest word that the symbols could spell."""
    plain = without_accents(word)
    if word.isalpha() and not any(letter in _LOOKALIKES for letter in word):
        # Accents belong to a word; ornamental letters do not.
        is_ornamental = plain != word and min(word) > "\u036f"
        return plain if is_ornamental and lexicon.is_target(plain) else None
    if sum(map(str.isalpha, plain)) < 2:
        return None
    readings = map("".join, islice(product(*(_STANDS_FOR.get(c, c) for c in plain)), _MOST_READINGS))
    words = [
        reading
        for reading in readings
        if reading != plain
        and len(reading) >= SHORTEST
        and reading.isalpha()
        and ((_RISK_WORDS.match(reading) and lexicon[reading].zipf) or lexicon.is_target(reading))
    ]
    best = max(words, key=lambda reading: lexicon[reading].zipf, default=None)
    return best if best and (not _HONEST.fullmatch(plain) or _RISK_WORDS.fullmatch(best)) else None
