"""What people have put right. It overrules the ranker, and the latest word on a spelling stands."""

from collections.abc import Sequence
from typing import NamedTuple

from classifier.normalizer.knowledge import Knowledge
from classifier.normalizer.language import EDGE, unit
from classifier.normalizer.lexicon import Lexicon
from classifier.normalizer.negation import DOUBTFUL, negations
from classifier.normalizer.pairs import Message
from classifier.normalizer.tokens import TOKEN, fold

_ANYWHERE = ""


class Correction(NamedTuple):
    before: str  # some text on either side
    written: str
    standard: str
    after: str


def respects_negation(written: str, standard: str, lexicon: Lexicon) -> bool:
    """A person may know a negation in a spelling that is new to us, but may not make or unmake one."""
    old, new = negations(fold(written)), negations(fold(standard))
    is_unknown = any(word in DOUBTFUL or not lexicon[word].in_dictionary for word in fold(written).split())
    return len(old) == len(new) or (not old and len(new) == 1 and is_unknown)


class Corrections:
    """A spelling with one meaning is corrected everywhere; a word such as "me" only beside the same word."""

    def __init__(self, corrections: Sequence[Correction], known: Knowledge) -> None:
        self._forms: dict[str, dict[str, str]] = {}
        self._general: dict[str, Message] = {}
        for correction in corrections:
            tokens, standard = TOKEN.findall(fold(correction.written)), fold(correction.standard)
            word = " ".join(tokens)
            meanings = set(known.listed.get(word, ())) - {word}
            if word in DOUBTFUL or known.lexicon[word].in_dictionary or len(meanings) > 1:
                before = [EDGE, *TOKEN.findall(fold(correction.before.rpartition("\n")[2]))][-1]
                after = [*TOKEN.findall(fold(correction.after.partition("\n")[0])), EDGE][0]
                places = _places(before, after)
            else:
                places = [_ANYWHERE]
                self._general[word] = [(token, "" if at else standard) for at, token in enumerate(tokens)]
            self._forms.setdefault(word, {}).update(dict.fromkeys(places, standard))

    @property
    def messages(self) -> list[Message]:
        """Those that hold everywhere, from which the character model learns too."""
        return list(self._general.values())

    def find(self, words: list[str]) -> dict[int, str]:
        found = {}
        padded = [EDGE, *words, EDGE]
        for at, word in enumerate(words):
            if forms := self._forms.get(word):
                places = (*_places(padded[at], padded[at + 2]), _ANYWHERE)
                if form := next((forms[place] for place in places if place in forms), None):
                    found[at] = form
        return found


def _places(before: str, after: str) -> list[str]:
    before, after = unit(before), unit(after)
    return [f"{before} {after}", *[f"{before} "] * (before != EDGE), *[f" {after}"] * (after != EDGE)]
