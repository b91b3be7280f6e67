"""The character-level model: it learns how letters are respelled, and so reads words that it never saw."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush

from rapidfuzz.distance import Levenshtein

from classifier.normalizer.lexicon import IS_TARGET, Lexicon

# How many letters to the left and right a rule sees, from little to much.
_CONTEXTS = ((0, 0), (0, 1), (1, 1), (1, 2), (2, 2))
_RAREST_REWRITE = 0.004
_COST_OF_RARITY = 0.13  # for each tenth of a Zipf unit that a word lies below the commonest
_COMMONEST = 78
_MOST_STEPS, _MOST_READINGS, _BEAM = 70, 3, 4.0

Context = tuple[str, str]  # what stands before a letter, and the letter with what follows


def aligned(written: str, standard: str) -> list[str]:
    """What each letter became. An added letter goes with the one before it."""
    became, opening = list(written), ""
    for kind, source, target in Levenshtein.editops(written, standard).as_list():
        if kind != "insert":
            became[source] = standard[target] if kind == "replace" else ""
        elif source:
            became[source - 1] += standard[target]
        else:
            opening += standard[target]
    return [opening + became[0], *became[1:]]


class CharacterModel:
    def __init__(self, pairs: Iterable[tuple[str, str]], lexicon: Lexicon, reach: int = 2) -> None:
        self._lexicon = lexicon
        self._sizes = _CONTEXTS[: 2 * reach + 1]
        self._counts: dict[Context, Counter[str]] = defaultdict(Counter)
        self._rewrites: dict[Context, list[tuple[str, float]]] = {}
        for written, standard in pairs:
            if Levenshtein.distance(written, standard) <= 2 + len(written) // 2:  # else it is no respelling
                for at, became in enumerate(aligned(written, standard)):
                    for context in self._contexts(f"^^{written}$$", at + 2):
                        self._counts[context][became] += 1

    def readings(self, word: str) -> dict[str, float]:
        """The likeliest words, or runs of words, each with the cost of its rewrites. Best first (A*)."""
        number, zipf, flags, best_ending = (
            self._lexicon.number, self._lexicon.zipf, self._lexicon.flags, self._lexicon.best_ending,
        )  # fmt: skip
        padded = f"^^{word}$$"
        steps = [self._rewrites_at(padded, at + 2) for at in range(len(word))] + [[(" ", 0.0)]]
        found: dict[str, float] = {}
        limit = math.inf
        # The least total cost, letters read, cost of rewrites, cost of words, finished words, open word
        queue = [(0.0, 0, 0.0, 0.0, "", "")]
        for _ in range(_MOST_STEPS + len(word)):
            if not queue or len(found) == _MOST_READINGS:
                break
            bound, read, cost, rarity, done, begun = heappop(queue)
            if bound > limit:
                break
            if read == len(steps):
                found.setdefault(done.strip(), cost)
                limit = min(limit, bound + _BEAM)
                continue
            for became, price in steps[read]:
                words, new_rarity, rest = done, rarity, begun + became
                while " " in rest:
                    first, rest = rest.split(" ", 1)
                    at = number(first)
                    if at is None or not flags[at] & IS_TARGET:
                        break
                    words += first + " "
                    new_rarity += (_COMMONEST - zipf[at]) * _COST_OF_RARITY
                else:
                    at = number(rest)
                    if at is not None and best_ending[at]:
                        least = cost + price + new_rarity + (_COMMONEST - best_ending[at]) * _COST_OF_RARITY
                        heappush(queue, (least, read + 1, cost + price, new_rarity, words, rest))
        return found

    def _contexts(self, padded: str, at: int) -> list[Context]:
        return [(padded[at - left : at], padded[at : at + right + 1]) for left, right in self._sizes]

    def _rewrites_at(self, padded: str, at: int) -> list[tuple[str, float]]:
        for left, right in reversed(self._sizes):
            widest = padded[at - left : at], padded[at : at + right + 1]
            if widest in self._counts:
                break
        else:
            return [(padded[at], 0.0)]
        if widest not in self._rewrites:
            chances = {padded[at]: 1.0}
            for context in self._contexts(padded, at):
                if counts := self._counts.get(context):  # Witten-Bell: varied evidence is trusted less
                    doubt = 2 * len(counts)
                    total = counts.total() + doubt
                    chances = {
                        became: (counts[became] + doubt * chances.get(became, 0)) / total
                        for became in {**chances, **counts}
                    }
            self._rewrites[widest] = [
                (became, -math.log(chance))
                for became, chance in chances.items()
                if chance >= _RAREST_REWRITE or became == padded[at]
            ]
        return self._rewrites[widest]
