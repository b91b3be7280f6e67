"""What is known of Dutch words. It is compiled once and then mapped, so a process pays little for it."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple, Self

from marisa_trie import BytesTrie, Trie

from classifier.cache import ensure_built
from classifier.memo import Memo
from classifier.normalizer.pairs import digest_of

_VERSION = 1  # raise it when compiling.py or the keys of spelling.py change

IN_DICTIONARY, IS_NAME, IS_TARGET = 1, 2, 4
COLUMNS = ("zipf", "foreign_zipf", "best_ending", "flags", "tag")  # a byte each; frequencies in tenths


class Entry(NamedTuple):
    zipf: float = 0  # log10 of the uses in a billion Dutch words
    foreign_zipf: float = 0  # the same in English, French or German
    in_dictionary: bool = False
    is_name: bool = False
    tag: int = 0  # stands for a part of speech

    @property
    def is_settled(self) -> bool:
        """A rare dictionary word that is still seen now and then is more often a slip: "egt"."""
        return self.in_dictionary and not 0 < self.zipf <= 2.6

    @property
    def is_foreign(self) -> bool:
        return self.foreign_zipf >= max(self.zipf + 0.7, 3) and not (self.in_dictionary and self.zipf > 4)


_UNKNOWN = Entry()


def _compile(folder: Path) -> None:
    # In a process of its own: the word lists take memory that the caller would never return.
    command = [sys.executable, "-m", "classifier.normalizer.compiling", str(folder.resolve())]
    subprocess.run(command, check=True, cwd=Path(__file__).parents[2])


class Lexicon(Memo[Entry]):
    def __init__(self, folder: Path) -> None:
        super().__init__(self._entry)
        self._number = Trie().mmap(str(folder / "words")).get  # of a word, or of the beginning of a target
        self._similar = BytesTrie().mmap(str(folder / "similar"))
        self._zipf, self._foreign, self._best_ending, self._flags, self._tag = (
            (folder / column).read_bytes() for column in COLUMNS
        )

    @classmethod
    def load(cls, cache: Path) -> Self:
        folder = cache / f"lexicon-{_VERSION}-{digest_of('pairs.txt', 'keep.txt')}"
        return cls(ensure_built(folder, _compile))

    def _entry(self, word: str) -> Entry:
        # The trie cannot look up half of an emoji.
        at = self._number(word if word.isascii() else word.encode(errors="replace").decode())
        if at is None:
            return _UNKNOWN
        flags = self._flags[at]
        return Entry(
            self._zipf[at] / 10,
            self._foreign[at] / 10,
            bool(flags & IN_DICTIONARY),
            bool(flags & IS_NAME),
            self._tag[at],
        )

    def is_target(self, word: str) -> bool:
        """Whether the word is sound and common enough to be offered in place of another."""
        at = self._number(word)
        return at is not None and bool(self._flags[at] & IS_TARGET)

    def best_ending(self, beginning: str) -> float:
        """The frequency of the commonest target that begins so, or 0."""
        at = self._number(beginning)
        return 0 if at is None else self._best_ending[at] / 10

    def similar(self, key: str) -> list[str]:
        """The commonest targets with this key: ~ and a sound, + and consonants, or - and a deletion."""
        found = self._similar.get(key)
        return found[0].decode().split() if found else []
