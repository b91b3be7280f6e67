"""Many posts, on every core."""

import gc
import multiprocessing
from collections.abc import Iterator, Sequence

from classifier.memo import Memo
from classifier.normalizer.edits import Edit
from classifier.normalizer.pipeline import Normalizer
from classifier.normalizer.tokens import TOKEN
from classifier.normalizer.words import Word

_FORK = multiprocessing.get_context("fork")
_WORDS_AT_ONCE, _POSTS_AT_ONCE = 200, 50
_REMEMBERED_WORDS = 200_000
_WORTH_A_POOL = 100_000  # characters

_normalizer: Normalizer


def edits_of_all(normalizer: Normalizer, texts: Sequence[str]) -> Iterator[list[Edit]]:
    """For a command. A server or worker must not fork."""
    if sum(map(len, texts)) < _WORTH_A_POOL:
        yield from map(normalizer.edits, texts)
        return
    global _normalizer
    _normalizer = normalizer
    known = normalizer.known_words
    if len(known) > _REMEMBERED_WORDS:
        known.clear()
    # A new word costs far more than a known one, so the cores share those out first.
    chunks = {chunk for text in texts for chunk in text.split()}
    new = sorted({t for t in TOKEN.findall(" ".join(chunks)) if t.islower()} - known.keys())
    _ = normalizer.knowledge.characters, normalizer.knowledge.language  # built once, not in each child
    # A child that collected garbage would copy all of its parent's memory.
    with _FORK.Pool(initializer=gc.disable) as pool:
        words = pool.map(_word, new, _WORDS_AT_ONCE)
    known.update(zip(new, words, strict=True))
    known.size = len(known) + Memo.size  # or the next new word would wipe them
    with _FORK.Pool(initializer=gc.disable) as pool:
        yield from pool.imap(_edits, texts, _POSTS_AT_ONCE)


def _word(token: str) -> Word:
    return _normalizer.known_words[token]


def _edits(text: str) -> list[Edit]:
    return _normalizer.edits(text)
