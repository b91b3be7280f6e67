"""Saving and withdrawing annotations."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from annotation.assignments import finish_assignment, reopen_assignment
from annotation.concerns import raise_annotated_concerns
from annotation.models import Annotation, Assignment, Post
from annotation.quality.second_reading import is_double_read
from annotation.queue import renew_leases, request_second_reading
from annotation.scheme import SCHEME, Answers, Span, validate
from annotation.scheme.tree import UNKNOWN

DRAFT_PATIENCE = timedelta(minutes=5)


@transaction.atomic
def record_annotation(
    *,
    post: Post,
    answers: Answers,
    spans: list[Span],
    origin: Annotation.Origin,
    annotator: User | None = None,
    draw: str = "",
    draw_probability: float | None = None,
    suggestion: dict[str, Any] | None = None,
    accepted_suggestion: bool = False,
    is_blind: bool = True,
) -> Annotation:
    """Validate and store a reading, as a new revision if this annotator gave one before."""
    validate(SCHEME, text=post.text, answers=answers, spans=spans)
    Post.objects.select_for_update(no_key=True).only("pk").get(pk=post.pk)  # numbers revisions one at a time
    revisions = post.annotations.filter(origin=origin, annotator=annotator)
    latest = revisions.order_by("revision").last()
    if (
        latest
        and latest.is_current
        and (latest.answers, latest.spans) == (answers, spans)
        and _stands(latest)
    ):
        return latest  # a retry of a save whose reply was lost
    if latest:
        revisions.update(is_current=False)
    annotation = post.annotations.create(
        annotator=annotator,
        origin=origin,
        revision=latest.revision + 1 if latest else 1,
        answers=answers,
        spans=spans,
        draw=draw,
        draw_probability=draw_probability,
        suggestion=suggestion,
        accepted_suggestion=accepted_suggestion and suggestion is not None,
        is_blind=is_blind and suggestion is None,
        **SCHEME.labels(answers),
    )
    raise_annotated_concerns(annotation=annotation, posts=Post.objects.filter(twin_key=post.twin_key))
    return annotation


def _stands(annotation: Annotation) -> bool:
    """Staff's latest word decides, so an adjudication that has been overtaken can be given again."""
    later = annotation.post.annotations.filter(pk__gt=annotation.pk)
    return annotation.origin != Annotation.Origin.ADJUDICATION or not later.exists()


@transaction.atomic
def keep_draft(*, assignment: Assignment, reading: dict[str, Any]) -> None:
    assignment.draft = reading
    assignment.draft_due_at = timezone.now() + DRAFT_PATIENCE if assignment.unsent_reasons else None
    assignment.save(update_fields=["draft", "draft_due_at"])
    renew_leases(annotator=assignment.annotator)


@transaction.atomic
def submit_assignment(
    *, assignment: Assignment, answers: Answers, spans: list[Span], accepted_suggestion: bool = False
) -> Annotation:
    annotation = record_annotation(
        post=assignment.post,
        answers=answers,
        spans=spans,
        origin=Annotation.Origin(assignment.origin),
        annotator=assignment.annotator,
        draw=assignment.draw,
        draw_probability=assignment.draw_probability,
        suggestion=assignment.suggestion,
        accepted_suggestion=accepted_suggestion,
        is_blind=assignment.is_blind,
    )
    assignment.draft = assignment.draft_due_at = None
    assignment.is_worrying |= annotation.goes_to_staff
    assignment.save(update_fields=["draft", "draft_due_at", "is_worrying"])
    finish_assignment(assignment=assignment)
    is_unsure = any(UNKNOWN in chosen for chosen in answers.values())
    if not assignment.is_adjudication and (is_unsure or is_double_read(assignment.post)):
        request_second_reading(post=assignment.post, is_worrying=assignment.is_worrying)
    return annotation


@transaction.atomic
def withdraw_annotation(*, assignment: Assignment) -> None:
    """Undo a save and serve the post again. A case that it opened stays open: only staff can clear one."""
    assignment.revisions.update(is_current=False)
    reopen_assignment(assignment=assignment)
