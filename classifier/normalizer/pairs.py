"""The model-written examples that the normalizer starts from."""

import hashlib
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from classifier.normalizer.tokens import TOKEN, fold, with_case_of

DATA = Path(__file__).parent / "data"
EXAMPLES = ("pairs.txt", "keep.txt", "messages.txt", "text.txt")

# Each token with its standard form. An empty form joins the token to the one before.
Message = list[tuple[str, str]]


class Pair(NamedTuple):
    written: str
    standard: str
    may_stand: bool = False  # the spelling is a word in its own right too


def digest_of(*names: str) -> str:
    return hashlib.sha256(b"".join((DATA / name).read_bytes() for name in names)).hexdigest()[:12]


def _lines(name: str) -> list[str]:
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("# ")]


@cache
def listed_pairs() -> list[Pair]:
    entries = (entry.split(": ") for line in _lines("pairs.txt") for entry in line.split("; "))
    return [
        Pair(spelling.rstrip("?").replace("_", " "), standard, spelling.endswith("?"))
        for standard, spellings in entries
        for spelling in spellings.split()
    ]


def kept_words() -> set[str]:
    return {word for line in _lines("keep.txt") for word in line.split()}


def standard_sentences() -> list[list[str]]:
    return [TOKEN.findall(line) for line in _lines("text.txt")]


def chat_messages() -> list[Message]:
    forms: dict[str, set[str]] = defaultdict(set)
    for pair in listed_pairs():
        forms[pair.written] |= {pair.standard, pair.written} if pair.may_stand else {pair.standard}

    def explained(token: str) -> tuple[str, str]:
        written, _, standard = token.partition(">")
        if not standard and len(forms[fold(written)]) == 1:
            standard = with_case_of(written, *forms[fold(written)])
        return written, standard.replace("_", " ") or written

    return [[explained(token) for token in line.split()] for line in _lines("messages.txt")]


def joined(message: Message) -> Message:
    """The message with each join as one token that holds spaces."""
    tokens: Message = []
    for written, standard in message:
        if standard or not tokens:
            tokens.append((written, standard or written))
        else:
            tokens[-1] = f"{tokens[-1][0]} {written}", tokens[-1][1]
    return tokens
