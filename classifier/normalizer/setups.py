"""The seven set-ups that Desmet (2014) compares, built from this package's parts."""

import math
from collections.abc import Callable, Sequence
from functools import cache

from classifier.normalizer.characters import CharacterModel
from classifier.normalizer.knowledge import Knowledge
from classifier.normalizer.language import EDGE, chance_of, unit
from classifier.normalizer.negation import is_safe_guess, keeps_negation
from classifier.normalizer.spelling import cut_repeats
from classifier.normalizer.tokens import LONGEST_WORD, fold, is_protected, with_case_of

Step = Callable[[list[str]], list[str]]


def thesis_setups(known: Knowledge) -> dict[str, Callable[[Sequence[str]], list[str]]]:
    token, unigram, bigram = _token_step(known), _character_step(known, 1), _character_step(known, 2)
    steps: dict[str, list[Step]] = {
        "original": [],
        "repeats": [_repeats],
        "token": [_repeats, token],
        "unigram": [_repeats, unigram],
        "bigram": [_repeats, bigram],
        "token-unigram": [_repeats, token, unigram],
        "token-bigram": [_repeats, token, bigram],
    }
    return {name: _cascade(chain) for name, chain in steps.items()}


def _cascade(steps: list[Step]) -> Callable[[Sequence[str]], list[str]]:
    def run(tokens: Sequence[str]) -> list[str]:
        words = [fold(token) for token in tokens]
        for step in steps:
            words = step(words)
        return [
            token if word == fold(token) or is_protected(token) else with_case_of(token, word)
            for token, word in zip(tokens, words, strict=True)
        ]

    return run


def _repeats(words: list[str]) -> list[str]:
    return [cut_repeats(word) for word in words]


def _token_step(known: Knowledge) -> Step:
    """A table of tokens, with the language model to choose between its entries."""

    def chance(word: str) -> float:
        return chance_of(word, known.lexicon[word].zipf)

    def translate(words: list[str]) -> list[str]:
        done = [EDGE]
        for word, following in zip(words, [*words[1:], EDGE], strict=False):
            counts = known.own.get(word) or known.listed.get(word) or {word: 1}
            before, after = unit(done[-1].split()[-1]), unit(known.usual_form(following).split()[0])
            scores = {
                form: math.log(count)
                + known.language.affinity(before, first := unit(form.split()[0]), chance(first))
                + known.language.affinity(unit(form.split()[-1]), after, chance(after))
                for form, count in counts.items()
                if form == word or keeps_negation(word, form)
            }
            done.append(max(scores, key=scores.__getitem__, default=word))
        return done[1:]

    return translate


def _character_step(known: Knowledge, reach: int) -> Step:
    model = CharacterModel(known.changes, known.lexicon, reach)

    @cache
    def translate(word: str) -> str:
        if known.lexicon[word].in_dictionary or not word.isalpha() or len(word) > LONGEST_WORD:
            return word
        return next((form for form in model.readings(word) if is_safe_guess(word, form)), word)

    return lambda words: [translate(word) for word in words]
