"""A token with its possible forms, and the setting in which one of them is picked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from classifier.normalizer.language import EDGE, LanguageModel, chance_of, unit
from classifier.normalizer.lexicon import Lexicon

_NEARBY = 7


class Form(NamedTuple):
    text: str
    score: float  # out of context
    rules: tuple[str, str]  # names this very change, and changes of its kind
    first: str  # its first and last word, as its neighbours see them
    last: str
    first_tag: str
    last_tag: str
    chance: float  # of its first word


def rule_for(word: str, text: str) -> str:
    return "+n" if text == word + "n" else f"{word}>{text}"


def form_of(word: str, text: str, score: float, lexicon: Lexicon) -> Form:
    first, last = unit(text.partition(" ")[0]), unit(text.rpartition(" ")[2])
    first_tag = _tag(first, lexicon)
    last_tag = first_tag if first == last else _tag(last, lexicon)
    rule = rule_for(word, text)
    kind = "=" if text == word else rule if rule == "+n" else ">"
    chance = chance_of(first, lexicon[first].zipf)
    return Form(text, score, (rule, kind + first_tag), first, last, first_tag, last_tag, chance)


def _tag(word: str, lexicon: Lexicon) -> str:
    entry = lexicon[word]
    return EDGE if word == EDGE else "foreign" if entry.is_foreign else str(entry.tag)


@dataclass(slots=True)
class Word:
    folded: str
    forms: list[Form]  # the likeliest first
    is_noisy: bool  # surely not standard Dutch
    is_foreign: bool
    foreign_zipf: float


EDGE_FORM = Form(EDGE, 0, ("", ""), EDGE, EDGE, EDGE, EDGE, chance_of(EDGE, 0))


def noise_around(noisy: Sequence[bool], at: int) -> float:
    """From 0 to 1. Among chat spellings "me" is often "met"; in careful writing it never is."""
    nearby = noisy[max(at - _NEARBY, 0) : at + _NEARBY + 1]
    return min(4 * (sum(nearby) - noisy[at]) / len(nearby), 1)


def setting(before: Form, after: Form, noise: float) -> list[tuple[str, float]]:
    """What each rule has a weight for."""
    return [
        ("<" + before.last, 1),
        (">" + after.first, 1),
        ("[" + before.last_tag, 1),
        ("]" + after.first_tag, 1),
        ("noise", noise),
        ("", 1),
    ]


def fit(form: Form, before: Form, after: Form, noise: float, language: LanguageModel) -> tuple[float, ...]:
    """How well a form sits between its neighbours."""
    is_change = form.rules[1][0] != "="
    return (
        language.affinity(before.last, form.first, form.chance),
        language.affinity(form.last, after.first, after.chance),
        is_change * noise,
        is_change * (noise == 0),
    )
