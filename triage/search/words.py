"""What counts as a word. It is decided here, so that every database finds the same posts."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from annotation.scheme import Span

LONGEST_WORD = 100
LONGEST_TEXT = 150_000  # folding can lengthen a post, and PostgreSQL holds a megabyte of words
SHORTEST_BEGINNING = 3  # a shorter one would read much of the index

_ACCENTS = re.compile("[\u0300-\u036f\u00ad]")  # and the soft hyphen
_WORD = re.compile(r"[^\W_]+|[\u2600-\u27bf\U0001f300-\U0001faff]")  # an emoji is a word
_UNFOLDED_WORD = re.compile(r"(?:[^\W_]+|[\u0300-\u036f\u00ad])+|\S")
_TERM = re.compile(r'["“”„][^"“”„]*["“”„]\*?|[^\s"“”„]+')


def words_in(text: str) -> list[str]:
    """Without case, accents or ornamental letters."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return [word[:LONGEST_WORD] for word in _WORD.findall(text.casefold()[:LONGEST_TEXT])]


@dataclass(frozen=True, repr=False)
class Term:
    """Words that must follow each other. If it is open, the last one may go on."""

    words: list[str]
    is_open: bool

    def matches(self, words: list[str]) -> bool:
        if self.is_open and words:
            words = [*words[:-1], words[-1][: len(self.words[-1])]]
        return words == self.words


def read_terms(typed: str) -> list[Term]:
    """Only quotation marks and a closing asterisk mean something."""
    return [Term(words, piece.endswith("*")) for piece in _TERM.findall(typed) if (words := words_in(piece))]


def found_spans(text: str, terms: list[Term], *, reach: int = LONGEST_TEXT) -> Iterator[Span]:
    """Where the terms stand in the text as it was written, up to `reach` characters after the first."""
    if not terms:
        return
    words: list[str] = []
    starts: list[int] = []
    endings = tuple(term.words[-1] for term in terms)
    last = len(text)
    for written in _UNFOLDED_WORD.finditer(text):
        if written.start() > last:
            return
        for word in words_in(written[0]):
            words.append(word)
            starts.append(written.start())
            for term in terms if word.startswith(endings) else ():
                if term.matches(words[-len(term.words) :]):
                    last = min(last, written.end() + reach)
                    yield Span(kind="word", start=starts[-len(term.words)], end=written.end())
