"""Tokens that are replaced together: listed phrases, and words with spaces or symbols put in them."""

from collections.abc import Sequence

from classifier.normalizer.disguises import SHORTEST
from classifier.normalizer.knowledge import Knowledge
from classifier.normalizer.negation import negations
from classifier.normalizer.tokens import LONGEST_WORD, with_case_of

_GAPS = frozenset(".-_*!")
# Only for these is any cut worth undoing: "zelf m00rd", "ze lf moord", "su!cide".
_HIDDEN = ("zelfmoord", "zelfdoding", "suicide", "suicidaal")
_OPENINGS = frozenset(word[:end] for word in _HIDDEN for end in range(1, len(word)))
_AS_LETTERS = str.maketrans("01345@$€!ï", "oieasoseii", "._-")


class Joiner:
    def __init__(self, knowledge: Knowledge) -> None:
        self._lexicon, self._phrases = knowledge.lexicon, knowledge.phrases
        self._sizes = sorted({len(run) for run in self._phrases}, reverse=True)
        self._firsts = {run[0] for run in self._phrases} | _OPENINGS

    def join(self, tokens: Sequence[str], words: list[str], forms: list[str]) -> None:
        """Overwrites the forms of the tokens that belong together."""
        firsts, done = self._firsts, 0
        for at in [
            at
            for at, word in enumerate(words[:-1])
            if word in firsts or (word[0].isalnum() and (len(word) == 1 or not word.isalpha()))
        ]:
            if at >= done and (
                found := self._hidden(words, at) or self._spaced(words, at) or self._phrase(words, at)
            ):
                size, form = found
                done = at + size
                parts = with_case_of("".join(tokens[at:done]), form).split(" ")
                forms[at:done] = parts if len(parts) == size else [" ".join(parts), *[""] * (size - 1)]
                if not forms[at + 1] and forms[at] == tokens[at]:  # a join must add something
                    forms[at:done] = tokens[at:done]

    def _phrase(self, words: list[str], at: int) -> tuple[int, str] | None:
        runs = (tuple(words[at : at + size]) for size in self._sizes if words[at] in self._firsts)
        return next(((len(run), self._phrases[run]) for run in runs if run in self._phrases), None)

    def _hidden(self, words: list[str], at: int) -> tuple[int, str] | None:
        letters = words[at].translate(_AS_LETTERS)
        end = at + 1
        while letters in _OPENINGS and words[at][0].isalnum() and end < min(len(words), at + LONGEST_WORD):
            letters += words[end].translate(_AS_LETTERS)
            end += 1
        is_word = end > at + 1 and letters in _HIDDEN
        return (end - at, letters) if is_word else None

    def _spaced(self, words: list[str], at: int) -> tuple[int, str] | None:
        """The longest word that single letters spell from here on."""
        letters, found = "", None
        for end in range(at, min(len(words), at + LONGEST_WORD) if words[at].isalpha() else at):
            if words[end] in _GAPS:
                continue
            if len(words[end]) > 1 or not words[end].isalnum():
                break
            letters += words[end].translate(_AS_LETTERS)
            if len(letters) >= SHORTEST and self._lexicon.is_target(letters):
                found = end + 1 - at, letters
            elif not self._lexicon.best_ending(letters):
                # "n i e t" is a negation, but not if it is only the start of something unknown.
                return None if found and negations(found[1]) else found
        return found
