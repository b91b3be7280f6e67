"""Finding an author or a post, and then exporting or erasing it. Names travel in POST bodies only."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import Request, requires
from accounts.audit.models import Action
from accounts.audit.trail import record
from accounts.models import Role
from annotation.models import Author, Post
from annotation.paging import page_of
from vangnet.erasure import list_file
from vangnet.erasure.dossier import export_subject
from vangnet.erasure.erasures import start_erasure
from vangnet.erasure.forms import SubjectForm
from vangnet.erasure.inventory import Inventory
from vangnet.erasure.listing import is_listed, lift_opt_out, listed_count
from vangnet.erasure.models import Erasure
from vangnet.erasure.subjects import Subject

SHOWN_POSTS = 3


@requires(Role.ADMIN)
def erasures(request: Request) -> HttpResponse:
    form = SubjectForm(request.POST or None)
    if form.is_valid():
        return _act(request, form.subject, form)
    history = Erasure.objects.select_related("source", "admin").order_by("-pk")
    context = {"form": form, "page": page_of(request, history, 10), "listed": listed_count()}
    return render(request, "erasure/erasures.html", context)


@requires(Role.ADMIN)
def erase_post(request: Request, pk: int) -> HttpResponse:
    post = get_object_or_404(Post, pk=pk)
    return _act(request, Subject(post.source, post_id=post.external_id, post_key=post.pk))


@requires(Role.ADMIN)
def erase_author(request: Request, pk: int) -> HttpResponse:
    author = get_object_or_404(Author, pk=pk)
    return _act(request, Subject(author.source, author.name), title=author.pseudonym)


def _act(
    request: Request, subject: Subject, form: SubjectForm | None = None, title: str = ""
) -> HttpResponse:
    action = request.POST.get("action")
    if action == "export":
        return _download(export_subject(subject=subject, admin=request.user), "subject")
    if action == "erase" and request.POST.get("is_sure"):
        return redirect("erasure", start_erasure(subject=subject, admin=request.user).pk)
    if action == "lift":
        if lift_opt_out(subject=subject, admin=request.user):
            messages.success(
                request, _("The opt-out has been lifted. What was erased does not come back by itself.")
            )
        else:
            messages.error(
                request, _("Nothing was lifted. If it was erased with its author, find their own name.")
            )
        return redirect("erasures")
    found = subject.find()
    record(
        Action.SEARCHED, actor=request.user, subject=subject.source, kind="subject", posts=len(found.posts)
    )
    context = {
        "subject": subject,
        "title": title or subject.author_name,
        "form": form,
        "inventory": Inventory.of(found),
        "posts": Post.objects.filter(pk__in=found.posts[-SHOWN_POSTS:]).order_by("-pk"),
        "is_listed": not found.posts and is_listed(subject),
    }
    return render(request, "erasure/subject.html", context)


@requires(Role.ADMIN)
def erasure(request: Request, pk: int) -> HttpResponse:
    return render(request, "erasure/erasure.html", {"erasure": get_object_or_404(Erasure, pk=pk)})


@requires(Role.ADMIN)
@require_POST
def download_list(request: Request) -> HttpResponse:
    record(Action.EXPORTED, actor=request.user, kind="opt-outs")
    return _download(list_file.content().encode(), "opt-outs")


def _download(content: bytes, name: str) -> HttpResponse:
    disposition = f'attachment; filename="{name}.json"'
    return HttpResponse(
        content, content_type="application/json", headers={"Content-Disposition": disposition}
    )
