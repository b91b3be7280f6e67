from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.access import Request, requires
from accounts.models import Role
from annotation.models import Post
from annotation.scheme import Span
from triage import cases
from triage.models import Case, Flag, Outcome


class NoteForm(forms.Form):
    note = forms.CharField(
        label=_("Note"), required=False, max_length=5000, widget=forms.Textarea({"rows": 2})
    )


class CloseForm(NoteForm):
    outcome = forms.ChoiceField(label=_("Outcome"), choices=Outcome.choices, widget=forms.RadioSelect)
    last_flag = forms.IntegerField(widget=forms.HiddenInput)
    field_order = ["outcome"]


ACTIONS: dict[str, tuple[Callable[..., None], type[forms.Form]]] = {
    "take": (cases.take_case, forms.Form),
    "release": (cases.release_case, NoteForm),
    "close": (cases.close_case, CloseForm),
    "reopen": (cases.reopen_case, NoteForm),
}


@dataclass
class FlaggedPost:
    post: Post
    flags: list[Flag]

    @property
    def evidence(self) -> list[Span]:
        return [span for flag in self.flags for span in flag.evidence]

    @property
    def is_reviewed(self) -> bool:
        return all(flag.review_id for flag in self.flags)


def _flagged_posts(flags: list[Flag]) -> list[FlaggedPost]:
    """Those that nobody has dealt with come first, the worst on top."""
    by_post: dict[int, FlaggedPost] = {}
    for flag in sorted(flags, key=lambda flag: (flag.review_id is None, flag.band, flag.risk), reverse=True):
        by_post.setdefault(flag.post_id, FlaggedPost(flag.post, [])).flags.append(flag)
    return list(by_post.values())


@requires(Role.STAFF)
def case(request: Request, pk: int) -> HttpResponse:
    case = get_object_or_404(Case.objects.select_related("author", "source", "owner"), pk=pk)
    action_forms: dict[str, Any] = {
        name: form(auto_id=f"{name}_%s") for name, (_action, form) in ACTIONS.items()
    }
    if (name := request.POST.get("action", "")) in ACTIONS:
        action, form_class = ACTIONS[name]
        form = action_forms[name] = form_class(request.POST, auto_id=f"{name}_%s")
        try:
            if form.is_valid():
                action(case=case, actor=request.user, **form.cleaned_data)
                return redirect("desk") if name in ("close", "release") else redirect("case", pk)
        except cases.Refused as refusal:
            messages.error(request, str(refusal))
    flags = list(case.flags.select_related("post", "version", "staff_member", "annotation__annotator"))
    context = {
        "case": case,
        "posts": _flagged_posts(flags),
        "last_flag": max((flag.pk for flag in flags), default=0),
        "forms": action_forms,
        "events": case.events.select_related("actor", "recipient").order_by("-pk"),
    }
    return render(request, "triage/case.html", context)
