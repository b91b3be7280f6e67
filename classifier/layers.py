"""The text layers of Desmet (2014).

Each works on a whole text or on one run of non-blanks at a time, so that callers can cache by word.
"""

import html
import re
from functools import lru_cache

from anyascii import anyascii

LANGUAGES = ("nl", "en")

_LINK = re.compile(r"(?:https?://|\bwww\.)\S+", re.IGNORECASE)
_ESCAPE = re.compile(r"\\[nrt]")
_TAG = r"\[/?(?:[biu]|url|img|quote|color|size|spoiler)(?:=[^\]\s]{0,200})?\]"
_EMOTICON = r"(?<!\w)[:;=]['-]?[()dp/|]{1,9}(?!\w)|</?3+"
# Apostrophes go as well: chat leaves them out, and "can't" must equal "cant".
_NOISE = re.compile(rf"{_TAG}|{_EMOTICON}|[\"'`]")
_TOKEN = re.compile(r"[a-z0-9]+|\.\.\.|\S")


def original(text: str) -> str:
    """The text in ASCII; an emoji becomes its name between colons."""
    return anyascii(text)


def clean(text: str) -> list[str]:
    """Words and punctuation in lower case, without markup and emoticons; a link is `url`."""
    if text.isascii() and text.isalnum():  # most words, so spare them the rest
        return [text.lower()]
    text = _ESCAPE.sub(" ", html.unescape(_LINK.sub(" URL ", text)))
    return _TOKEN.findall(_NOISE.sub("", original(text).lower()))


@lru_cache(maxsize=200_000)
def lemma(word: str, language: str) -> str:
    """The lemma of a clean word, out of context."""
    if not word.isalpha():
        return word
    if language == "en":
        # pattern.en downloads WordNet when imported.
        import simplemma

        return simplemma.lemmatize(word, "en").lower()
    from pattern.nl import parser

    # Pattern's rules for unknown words and for context are slow, and guess badly on chat.
    if word not in parser.lexicon:
        return word
    return parser.find_lemmata(parser.find_tags([word], morphology=None, context=None))[0][-1]
