"""The practice round: model-written posts, with the answers that the guidelines lead to."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.translation import get_language

from accounts.models import User
from annotation.models import Assignment, Preferences
from annotation.scheme import SCHEME, Answers, Span
from annotation.wording import worded


@dataclass(frozen=True)
class Exercise:
    text: str
    answers: Answers
    spans: list[Span]
    explanation: str


@dataclass(frozen=True)
class Comparison:
    question: str
    given: str  # empty where the path did not reach the question
    expected: str
    agrees: bool


@cache
def _rows() -> list[dict[str, Any]]:
    with (settings.ASSETS / "fixtures/practice.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def exercises() -> list[Exercise]:
    """The round, in the active language."""
    language = "nl" if get_language() == "nl" else "en"
    return [Exercise(answers=row["answers"], **row[language]) for row in _rows()]


def compare(given: Answers, expected: Answers) -> list[Comparison]:
    ours, theirs = dict(worded(expected)), dict(worded(given))
    names = [str(question.name) for question in SCHEME.questions if question.id in given | expected]
    return [
        Comparison(name, theirs.get(name, ""), ours.get(name, ""), theirs.get(name) == ours.get(name))
        for name in names
    ]


def is_new(user: User) -> bool:
    has_started = Assignment.objects.filter(annotator=user).exists()
    return not (user.is_staff_member or has_started) and Preferences.of(user).wants_practice


def note_practised(*, user: User, number: int) -> None:
    """Remember where to resume. A finished round starts over."""
    is_finished = number == len(_rows())
    changes = {"practised": 0, "wants_practice": False} if is_finished else {"practised": number}
    Preferences.objects.update_or_create(user=user, defaults=changes)


def skip_practice(*, user: User) -> None:
    Preferences.objects.update_or_create(user=user, defaults={"wants_practice": False})
