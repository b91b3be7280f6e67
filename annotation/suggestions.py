"""What a reader may be shown of the model's suggestion. It can point at a risk, never away from one."""

from typing import Any

from annotation.models import Annotation, Draw, QueueEntry, Suggestion
from annotation.quality.second_reading import is_double_read
from annotation.scheme import SCHEME, Answers
from annotation.scheme.tree import UNKNOWN, Option

SEVERE = next(task for task in SCHEME.tasks if task.id == "severe")
MEASURING = (Draw.HELD_OUT, Draw.SECOND_READING)


def suggestion_for(entry: QueueEntry) -> dict[str, Any] | None:
    found = Suggestion.objects.filter(post=entry.post).first()
    if found is None or entry.draw in MEASURING or is_double_read(entry.post):
        return None
    if Annotation.objects.filter(post__twin_key=entry.twin_key).exists():
        return None
    answers = worrying_start(found.answers)
    length = len(entry.post.text)
    spans = [one for one in found.spans if SCHEME.span_kind(one) and 0 <= one["start"] < one["end"] <= length]
    return {"answers": answers, "spans": spans, "model_version": found.model_version} if answers else None


def worrying_start(answers: Answers) -> Answers:
    """These answers, up to the first that would make the post anything less than severe."""
    kept: Answers = {}
    for question in SCHEME.path(answers):
        chosen = question.chosen(answers)
        is_decided = SEVERE.question in kept
        if question.id not in answers or UNKNOWN in answers[question.id]:
            break
        if not (is_decided or any(_can_be_severe(question.id, option) for option in chosen)):
            break
        kept[question.id] = [option.id for option in chosen]
    return kept


def _can_be_severe(question: str, option: Option) -> bool:
    if question == SEVERE.question:
        return option.id in SEVERE.positive
    following = SCHEME.question[option.then].options if option.then else ()
    return any(_can_be_severe(str(option.then), one) for one in following)
