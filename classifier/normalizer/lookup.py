"""All the normalizing that the fast stage has time for: spellings that can mean only one thing."""

from collections import Counter
from functools import cache

from classifier.layers import clean
from classifier.normalizer.pairs import listed_pairs


@cache
def sure_forms() -> dict[str, list[str]]:
    """From a clean word to clean words."""
    meanings = Counter(pair.written for pair in listed_pairs())
    return {
        pair.written: clean(pair.standard)
        for pair in listed_pairs()
        if meanings[pair.written] == 1 and not pair.may_stand
    }


def looked_up(words: list[str]) -> list[str]:
    forms = sure_forms()
    return [part for word in words for part in forms.get(word, (word,))]
