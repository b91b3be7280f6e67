"""The scheme in a centre's own words."""

from dataclasses import replace

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import get_language, override

from annotation.quality.models import GuidelineText
from annotation.scheme import SCHEME, Scheme
from annotation.scheme.tree import Question

Texts = dict[tuple[str, str], str]  # by question and option; the guideline itself has no option


def _stored(language: str) -> QuerySet[GuidelineText]:
    return GuidelineText.objects.filter(scheme_version=SCHEME.version, language=language)


def own_texts(language: str) -> Texts:
    return {(own.question, own.option): own.text for own in _stored(language)}


def default_texts(language: str) -> Texts:
    with override(language):
        guidelines = {(question.id, ""): str(question.guideline) for question in SCHEME.questions}
        return guidelines | {
            (question.id, option.id): str(option.hint)
            for question in SCHEME.questions
            for option in question.options
        }


@transaction.atomic
def reword_question(*, question: str, language: str, texts: dict[str, str]) -> None:
    """`texts` is by option. Only what differs from the default is kept, so the rest follows upgrades."""
    defaults = default_texts(language)
    _stored(language).filter(question=question).delete()
    place = {"scheme_version": SCHEME.version, "language": language, "question": question}
    changed = {option: text for option, text in texts.items() if text and text != defaults[question, option]}
    GuidelineText.objects.bulk_create(
        [GuidelineText(**place, option=option, text=text) for option, text in changed.items()],
        ignore_conflicts=True,  # a double click
    )


def worded_scheme() -> Scheme:
    """The current scheme, with the admin's texts for the active language."""
    texts = own_texts(get_language() or settings.LANGUAGE_CODE)
    return replace(SCHEME, questions=tuple(_worded(question, texts) for question in SCHEME.questions))


def _worded(question: Question, texts: Texts) -> Question:
    options = (replace(one, hint=texts.get((question.id, one.id), one.hint)) for one in question.options)
    guideline = texts.get((question.id, ""), question.guideline)
    return replace(question, guideline=guideline, options=tuple(options))
