"""The page that takes a file, and lists the earlier ones."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import Request, requires
from accounts.models import Role
from annotation.files import MAX_FILE_BYTES, MAX_POST_CHARACTERS
from annotation.models import Import, Source
from annotation.paging import page_of
from annotation.previews import recognize_columns
from annotation.uploads import store_upload
from annotation.views.imports.forms import FileForm, UploadForm


@requires(Role.ADMIN)
def imports(request: Request) -> HttpResponse:
    return upload_page(request, UploadForm, recognize_columns, "annotation/imports.html")


def upload_page(
    request: Request, form_class: type[FileForm], prepare: Callable[..., None], template: str
) -> HttpResponse:
    form = form_class(request.POST or None, request.FILES or None)
    if form.is_valid():
        batch = store_upload(
            file=form.cleaned_data["file"],
            source=Source.objects.get_or_create(name=form.cleaned_data["source"])[0],
            uploader=request.user,
            is_live=form.cleaned_data.get("kind") == "live",
        )
        prepare(batch=batch)
        response = redirect("import", batch.pk)
        return HttpResponseClientRedirect(response.url) if request.htmx else response
    history = Import.objects.select_related("source").order_by("-pk")
    context = {
        "form": form,
        "page": page_of(request, history, 20),
        "sources": Source.objects.all(),
        "file_limit": MAX_FILE_BYTES,
        "post_limit": MAX_POST_CHARACTERS,
    }
    return render(request, template, context)
