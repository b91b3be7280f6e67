"""The character-level model: it learns how letters are respelled, and so reads words that it never saw."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush

from rapidfuzz.distance import Levenshtein

from classifier.memo import Memo
from classifier.normalizer.lexicon import Lexicon

# How many letters to the left and right a rule sees, from little to much.
_CONTEXTS = ((0, 0), (0, 1), (1, 1), (1, 2), (2, 2))
_RAREST_REWRITE = 0.015
_COST_OF_RARITY = 1.3  # for each Zipf unit that a word lies below the commonest
_COMMONEST = 7.8
_MOST_STEPS, _MOST_READINGS, _BEAM = 12, 2, 2.0
_MOST_REWRITING, _DEAREST = 7.0, 12.0

Context = tuple[str, str]  # what stands before a letter, and the letter with what follows


def aligned(written: str, standard: str) -> list[str]:
    """What each letter became. An added letter goes with the one before it."""
    became, opening = list(written), ""
    for edit in Levenshtein.editops(written, standard):
        kind, source, target = edit.tag, edit.src_pos, edit.dest_pos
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
        self._endings = Memo(self._least_rarity)
        self._sizes = _CONTEXTS[: 2 * reach + 1]
        self._counts: dict[Context, Counter[str]] = defaultdict(Counter)
        self._rewrites: dict[Context, list[tuple[float, str]]] = {}
        for written, standard in pairs:
            if Levenshtein.distance(written, standard) <= 2 + len(written) // 2:  # else it is no respelling
                for at, became in enumerate(aligned(written, standard)):
                    for context in self._contexts(f"^^{written}$$", at + 2):
                        self._counts[context][became] += 1

    def readings(self, word: str) -> dict[str, float]:
        """The likeliest words, or runs of words, each with the cost of its rewrites. Best first (A*)."""
        padded, endings, rarity_of = f"^^{word}$$", self._endings, self._rarity
        steps = [*(self._rewrites_at(padded, at + 2) for at in range(len(word))), [(0.0, " ")]]
        found: dict[str, float] = {}
        limit = _DEAREST
        # The least total cost, letters left, cost of rewrites, cost of words, finished words, open word
        queue = [(0.0, len(steps), 0.0, 0.0, "", "")]
        for _ in range(_MOST_STEPS + 2 * len(word)):
            if not queue or len(found) == _MOST_READINGS or queue[0][0] > limit:
                break
            bound, left, cost, rarity, done, begun = heappop(queue)
            if not left:
                found.setdefault(done.strip(), cost)
                limit = min(limit, bound + _BEAM)
                continue
            room = min(limit - bound, _MOST_REWRITING - cost)
            for price, became in steps[-left]:
                if price > room:
                    break
                words, so_far, rest = done, rarity, begun + became
                if " " in became:
                    *finished, rest = rest.split(" ")
                    words += " ".join(finished) + " "
                    so_far += sum(map(rarity_of, finished))
                if (least := cost + price + so_far + endings[rest]) < limit:
                    heappush(queue, (least, left - 1, cost + price, so_far, words, rest))
        return found

    def _rarity(self, word: str) -> float:
        is_target = self._endings[word] < math.inf and self._lexicon.is_target(word)
        return (_COMMONEST - self._lexicon[word].zipf) * _COST_OF_RARITY if is_target else math.inf

    def _least_rarity(self, beginning: str) -> float:
        zipf = self._lexicon.best_ending(beginning)
        return (_COMMONEST - zipf) * _COST_OF_RARITY if zipf else math.inf

    def _contexts(self, padded: str, at: int) -> list[Context]:
        return [(padded[at - left : at], padded[at : at + right + 1]) for left, right in self._sizes]

    def _rewrites_at(self, padded: str, at: int) -> list[tuple[float, str]]:
        for left, right in reversed(self._sizes):
            widest = padded[at - left : at], padded[at : at + right + 1]
            if widest in self._counts:
                break
        else:
            return [(0.0, padded[at])]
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
            likeliest = max(chances.values())
            self._rewrites[widest] = sorted(
                (math.log(likeliest / chance), became)
                for became, chance in chances.items()
                if chance >= _RAREST_REWRITE or became == padded[at]
            )
        return self._rewrites[widest]
