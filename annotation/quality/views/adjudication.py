from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.access import Request, requires
from accounts.audit.models import Action
from accounts.audit.reads import record_read
from accounts.models import Role
from annotation.assignments import serve_for_adjudication
from annotation.models import Annotation, Post
from annotation.paging import page_of
from annotation.quality.adjudication import (
    CHANGED,
    Dispute,
    adopt_reading,
    annotations_of,
    is_adoptable,
    open_disputes,
    withdraw_decision,
)
from annotation.quality.readings import current_annotations
from annotation.scheme import SCHEME, SCHEMES
from annotation.scheme.tree import Option, Question, Task
from annotation.snapshots.taking import Snapshotted

LISTS = ("disagreements", "decisions", "second_look", "media_guidelines")  # that lead to this page


@Snapshotted
def disputed_posts() -> list[int]:
    return [dispute.post_id for dispute in open_disputes()]


@requires(Role.STAFF)
def disagreements(request: Request) -> HttpResponse:
    seen = disputed_posts()
    page = page_of(request, seen.figures)
    disputes = open_disputes(among=list(page))  # some may have been decided since
    posts = Post.objects.in_bulk([dispute.post_id for dispute in disputes])
    rows = [(posts[dispute.post_id], dispute) for dispute in disputes]
    return render(request, "quality/disagreements.html", {"seen": seen, "page": page, "rows": rows})


@requires(Role.STAFF)
def decisions(request: Request) -> HttpResponse:
    decided = current_annotations().filter(origin=Annotation.Origin.ADJUDICATION)
    page = page_of(request, decided.select_related("post", "annotator").order_by("-pk"))
    return render(request, "quality/decisions.html", {"page": page})


@dataclass
class Column:
    """One annotation, laid out for comparing. `chosen` is None where the reader never got the question."""

    annotation: Annotation
    dispute: Dispute

    @property
    def is_adoptable(self) -> bool:
        return is_adoptable(self.annotation)

    @property
    def is_outdated(self) -> bool:
        return bool(self.annotation.answers) and not self.is_adoptable

    @property
    def labels(self) -> list[tuple[Task, bool | None]]:
        return [(task, getattr(self.annotation, task.id)) for task in SCHEME.tasks]

    @property
    def answers(self) -> list[tuple[Question, list[Option] | None]]:
        own = self.annotation.answers
        return [
            (question, question.chosen(own) if question.id in own else None)
            for question in SCHEMES[self.annotation.scheme_version].questions
            if any(question.id in one.answers for one in self.dispute.annotations)
        ]

    @property
    def spans(self) -> list[tuple[object, str]]:
        scheme, text = SCHEMES[self.annotation.scheme_version], self.annotation.post.text
        return [(scheme.span_kind(span), text[span["start"] : span["end"]]) for span in self.annotation.spans]


class DecisionForm(forms.Form):
    action = forms.ChoiceField(choices=[(name, name) for name in ("adopt", "write", "withdraw")])
    reading = forms.IntegerField(required=False)
    seen = forms.RegexField(r"^[0-9]{1,18}(,[0-9]{1,18})*$")


def _decide(request: Request, post: Post, dispute: Dispute) -> HttpResponse:
    form = DecisionForm(request.POST)
    if not form.is_valid():
        raise ValidationError(CHANGED)
    action, key = form.cleaned_data["action"], form.cleaned_data["reading"]
    seen = [int(one) for one in form.cleaned_data["seen"].split(",")]
    reading = next((one for one in dispute.annotations if one.pk == key), None)
    if action == "write":
        start = reading if reading and is_adoptable(reading) else None
        post = start.post if start else post  # its spans may not fit a twin
        return redirect(serve_for_adjudication(post=post, annotator=request.user, start_from=start))
    if action == "withdraw":
        withdraw_decision(post=post, seen=seen)
        messages.success(request, _("The decision is withdrawn."))
        return redirect(request.get_full_path())
    if reading is None:
        raise ValidationError(CHANGED)
    adopt_reading(reading=reading, staff_member=request.user, seen=seen)
    messages.success(request, _("Saved as the gold label."))
    return redirect(_came_from(request))


def _came_from(request: Request) -> str:
    return next((name for name in LISTS if name == request.GET.get("from")), LISTS[0])


@requires(Role.STAFF)
def adjudicate(request: Request, pk: int) -> HttpResponse:
    post = get_object_or_404(Post, pk=pk)
    dispute = Dispute(list(annotations_of(post).select_related("post", "annotator")))
    if not dispute.annotations:
        raise Http404
    if request.method == "POST":
        try:
            return _decide(request, post, dispute)
        except ValidationError as refusal:
            messages.error(request, " ".join(refusal.messages))
            return redirect(request.get_full_path())
    record_read(Action.POST_READ, actor=request.user, subject=post)
    context = {
        "dispute": dispute,
        "columns": [Column(one, dispute) for one in dispute.shown],
        "seen": ",".join(str(one.pk) for one in dispute.annotations),
        "back": _came_from(request),
    }
    return render(request, "quality/adjudicate.html", context)
