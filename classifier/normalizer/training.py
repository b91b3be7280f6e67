"""Trains a normalizer on messages with their standard forms."""

from collections.abc import Iterable, Sequence

from classifier.normalizer.casing import Casing
from classifier.normalizer.fitting import Choices, fit_ranker
from classifier.normalizer.pairs import Message, joined
from classifier.normalizer.pipeline import Normalizer, is_name_at
from classifier.normalizer.tokens import fold
from classifier.normalizer.words import EDGE_FORM, fit, form_of, noise_around, setting

FOLDS = 5
_CAUTION = -0.4  # makes up for teaching that unreachable words stay
_STIFFNESS, _RULE_STIFFNESS = 3, 1.5
_UNREACHABLE = 0.5  # the weight of a word whose right form is not offered: it is best left alone


def train(base: Normalizer, messages: Sequence[Message]) -> Normalizer:
    """The ranker must learn what to do with unseen words, so each fold is read with the others' tables."""
    messages = [message for message in messages if message]
    choices = Choices()
    for held_out in range(min(FOLDS, len(messages))):
        others = [message for number, message in enumerate(messages) if number % FOLDS != held_out]
        add_choices(
            choices, Normalizer(base.knowledge.with_own(others), base.ranker), messages[held_out::FOLDS]
        )
    ranker = base.ranker
    if choices.starts:
        ranker = fit_ranker(choices, ranker, stiffness=_STIFFNESS, rule_stiffness=_RULE_STIFFNESS, steps=80)
        ranker.caution = _CAUTION
    return Normalizer(base.knowledge.with_own(messages), ranker, Casing.fit(messages, base.knowledge.lexicon))


def add_choices(
    choices: Choices,
    reader: Normalizer,
    messages: Iterable[Message],
    *,
    weight: float = 1,
    only_last: bool = False,
) -> None:
    lexicon, language = reader.knowledge.lexicon, reader.knowledge.language
    seen: dict[tuple[str, bool], tuple[int, list[str]]] = {}
    for message in map(joined, messages):
        tokens = [written for written, _ in message]
        right = [EDGE_FORM, *(form_of("", fold(standard), 0, lexicon) for _, standard in message), EDGE_FORM]
        noisy = [word.is_noisy for word in reader.words(tokens)]
        for at, token in enumerate(tokens):
            key = token, is_name_at(tokens, at)
            if key not in seen:
                described = reader.described(*key)
                seen[key] = len(choices.features), list(described)
                choices.features += described.values() if len(described) > 1 else []
            first, texts = seen[key]
            if len(texts) == 1 or " " in token or (only_last and at < len(tokens) - 1):
                continue
            before, answer, after = right[at : at + 3]
            is_offered, noise = answer.text in texts, noise_around(noisy, at)
            choices.starts.append(len(choices.rows))
            choices.answers.append(len(choices.rows) + (texts.index(answer.text) if is_offered else 0))
            choices.weights.append(weight if is_offered else weight * _UNREACHABLE)
            choices.rows += range(first, first + len(texts))
            clues = setting(before, after, noise)
            for form in (form_of(texts[0], text, 0, lexicon) for text in texts):
                choices.fits.append(fit(form, before, after, noise, language))
                choices.clues.append([(rule, *clue) for rule in form.rules for clue in clues])
