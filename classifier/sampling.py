"""Draws reference posts that a model cannot tell from annotated ones by their length."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product

BIN = 100  # characters


def length_matched(lengths: Sequence[int], wanted: Sequence[int], count: int) -> list[int]:
    """The places of `count` posts whose `lengths` are spread over the bins as the `wanted` lengths are.

    Each bin gives its first posts, so these should come in random order. What a bin lacks comes from the
    nearest bins that have posts to spare.
    """
    if not wanted:
        return list(range(min(count, len(lengths))))
    supply = defaultdict(list)
    for place, length in enumerate(lengths):
        supply[length // BIN].append(place)
    ordered = sorted(wanted)
    demand = Counter(ordered[int((step + 0.5) * len(ordered) / count)] // BIN for step in range(count))
    chosen = []
    for asking, giving in sorted(product(demand, supply), key=lambda pair: abs(pair[0] - pair[1])):
        taken = supply[giving][: demand[asking]]
        del supply[giving][: len(taken)]
        demand[asking] -= len(taken)
        chosen += taken
    return sorted(chosen)
