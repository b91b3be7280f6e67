"""Labels that the model strongly disagrees with."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from accounts.access import Request, requires
from accounts.models import Role
from annotation.labels import BY_STAFF, resolve_labels
from annotation.models import Annotation, Draw, Post
from annotation.paging import page_of
from annotation.quality.readings import current_annotations, with_twins
from annotation.scheme import SCHEME
from annotation.scheme.tree import Task
from annotation.snapshots.taking import Snapshotted
from learning.models import ModelVersion, Score

LIKELY, UNLIKELY = 0.8, 0.2


@dataclass
class Doubt:
    task: Task
    label: bool
    score: Score

    @property
    def probability(self) -> float:
        return getattr(self.score, self.task.id)

    @property
    def is_strong(self) -> bool:
        return self.probability <= UNLIKELY if self.label else self.probability >= LIKELY

    @property
    def urgency(self) -> tuple[bool, int, float]:
        """A person whom the readers may have missed comes before a false alarm."""
        return not self.label, SCHEME.tasks.index(self.task), abs(self.label - self.probability)


def _contradicted(task: str) -> Q:
    missed = Q(**{task: False, f"post__score__{task}__gte": LIKELY})
    return missed | Q(**{task: True, f"post__score__{task}__lte": UNLIKELY})


def doubted_labels(annotations: QuerySet[Annotation]) -> list[Doubt]:
    suspects = annotations.filter(reduce(or_, (_contradicted(task.id) for task in SCHEME.tasks)))
    # Correcting only those held-out labels that the model dislikes would flatter its figures.
    texts = [text for text in with_twins(suspects) if all(one.draw != Draw.HELD_OUT for one in text)]
    scores = Score.objects.in_bulk([one.post_id for text in texts for one in text])
    doubts = (_gravest_doubt(text, scores) for text in texts)
    return sorted(filter(None, doubts), key=lambda doubt: doubt.urgency, reverse=True)


def _gravest_doubt(annotations: list[Annotation], scores: dict[int, Score]) -> Doubt | None:
    labels = resolve_labels(annotations)
    by_staff = resolve_labels([one for one in annotations if one.origin in BY_STAFF])
    doubts = [
        Doubt(task, label, scores[one.post_id])
        for task in SCHEME.tasks
        for one in annotations
        if (label := labels[task.id]) is not None and by_staff[task.id] is None and one.post_id in scores
    ]
    return max((one for one in doubts if one.is_strong), key=lambda doubt: doubt.urgency, default=None)


@Snapshotted
def doubted_posts() -> list[int]:
    return [doubt.score.post_id for doubt in doubted_labels(current_annotations())]


@requires(Role.STAFF)
def second_look(request: Request) -> HttpResponse:
    seen = doubted_posts()
    page = page_of(request, seen.figures)
    twins = Post.objects.filter(pk__in=list(page)).values("twin_key")
    doubts = doubted_labels(
        current_annotations().filter(post__twin_key__in=twins)
    )  # some may be decided since
    posts = Post.objects.select_related("score__version").defer("score__version__report")
    shown = posts.in_bulk([doubt.score.post_id for doubt in doubts])
    trained_on = ModelVersion.training_posts.through.objects.filter(
        post__twin_key__in=[post.twin_key for post in shown.values()]
    )
    learned = set(trained_on.values_list("modelversion", "post__twin_key"))
    rows = []
    for doubt in doubts:
        post = shown[doubt.score.post_id]
        rows.append((post, doubt, (doubt.score.version_id, post.twin_key) in learned))
    context = {
        "seen": seen,
        "page": page,
        "rows": rows,
        "likely": LIKELY,
        "has_model": ModelVersion.live() is not None,
    }
    return render(request, "quality/second_look.html", context)
