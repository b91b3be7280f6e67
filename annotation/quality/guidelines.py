"""The scheme in a centre's own words."""

from dataclasses import replace

from django.db.models import QuerySet
from django.utils.translation import get_language

from annotation.quality.models import GuidelineText
from annotation.scheme import SCHEME, Scheme
from annotation.scheme.tree import Question

Texts = dict[tuple[str, str], str]  # by question and option; the guideline itself has no option


def _own_texts(language: str) -> QuerySet[GuidelineText]:
    return GuidelineText.objects.filter(scheme_version=SCHEME.version, language=language)


def worded_scheme() -> Scheme:
    """The current scheme, with the admin's texts for the active language."""
    texts = {(own.question, own.option): own.text for own in _own_texts(get_language())}
    return replace(SCHEME, questions=tuple(_worded(question, texts) for question in SCHEME.questions))


def _worded(question: Question, texts: Texts) -> Question:
    options = (replace(one, hint=texts.get((question.id, one.id), one.hint)) for one in question.options)
    guideline = texts.get((question.id, ""), question.guideline)
    return replace(question, guideline=guideline, options=tuple(options))
