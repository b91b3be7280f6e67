"""Saving and withdrawing annotations."""

from django.db import transaction

from accounts.models import User
from annotation.concerns import raise_annotated_concerns
from annotation.models import Annotation, Assignment, Post
from annotation.queue import finish_assignment, reopen_assignment, request_second_reading
from annotation.scheme import SCHEME, Answers, Span, validate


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
) -> Annotation:
    """Validate and store a reading, as a new revision if this annotator gave one before."""
    validate(SCHEME, text=post.text, answers=answers, spans=spans)
    Post.objects.select_for_update(no_key=True).only("pk").get(pk=post.pk)  # numbers revisions one at a time
    revisions = post.annotations.filter(origin=origin, annotator=annotator)
    latest = revisions.order_by("revision").last()
    if latest and latest.is_current and (latest.answers, latest.spans) == (answers, spans):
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
        **SCHEME.labels(answers),
    )
    raise_annotated_concerns(annotation=annotation, posts=Post.objects.filter(twin_key=post.twin_key))
    return annotation


@transaction.atomic
def submit_assignment(*, assignment: Assignment, answers: Answers, spans: list[Span]) -> Annotation:
    annotation = record_annotation(
        post=assignment.post,
        answers=answers,
        spans=spans,
        origin=Annotation.Origin.VOLUNTEER,
        annotator=assignment.annotator,
        draw=assignment.draw,
        draw_probability=assignment.draw_probability,
    )
    finish_assignment(assignment=assignment)
    if None in SCHEME.labels(answers).values():
        request_second_reading(post=assignment.post)
    return annotation


@transaction.atomic
def withdraw_annotation(*, assignment: Assignment) -> None:
    """Undo a save and serve the post again. A case that it opened stays open: only staff can clear one."""
    own = assignment.post.annotations.filter(
        annotator=assignment.annotator, origin=Annotation.Origin.VOLUNTEER
    )
    own.update(is_current=False)
    reopen_assignment(assignment=assignment)
