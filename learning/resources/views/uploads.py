from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.access import Request, requires
from accounts.models import Role
from annotation.files import UnreadableFile
from annotation.models import Source
from annotation.paging import page_of
from learning.resources.models import Proposal, Resource
from learning.resources.uploads import (
    MAX_BYTES,
    MAX_LIST_BYTES,
    add_resource,
    archive_transcripts,
    delete_resource,
    read_entries,
)


class UploadForm(forms.Form):
    kind = forms.ChoiceField(label=_("What is in the file?"), choices=Resource.Kind, widget=forms.RadioSelect)
    file = forms.FileField(label=_("File"), max_length=255)


class ArchiveForm(forms.Form):
    source = forms.CharField(label=_("Source"), max_length=100, initial=_("Crisis chats"))

    def clean_source(self) -> str:
        if Source.objects.filter(name=self.cleaned_data["source"], is_reference=True).exists():
            raise forms.ValidationError(_("The posts of that source count as harmless. Choose another name."))
        return self.cleaned_data["source"]


@requires(Role.ADMIN)
def resources(request: Request) -> HttpResponse:
    form = UploadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        kind, file = Resource.Kind(form.cleaned_data["kind"]), form.cleaned_data["file"]
        try:
            entries = read_entries(kind, file.file, file.name)
            added = add_resource(kind=kind, name=file.name, entries=entries, uploader=request.user)
        except UnreadableFile as error:
            form.add_error("file", str(error))
        else:
            messages.success(request, _("Added. Check below that the file was read as you meant it."))
            return redirect("resource", added.pk)
    stored = list(Resource.objects.all())
    context = {
        "form": form,
        "corpus": [one for one in stored if one.kind in Resource.CORPUS],
        "term_lists": [one for one in stored if one.kind == Resource.Kind.TERMS],
        "lexicons": [one for one in stored if one.kind == Resource.Kind.LEXICON],
        "accepted": Proposal.objects.filter(state=Proposal.State.ACCEPTED).count(),
        "limit": MAX_BYTES,
        "list_limit": MAX_LIST_BYTES,
    }
    return render(request, "resources/resources.html", context)


@requires(Role.ADMIN)
def resource(request: Request, pk: int) -> HttpResponse:
    shown = get_object_or_404(Resource, pk=pk)
    form = ArchiveForm(request.POST or None) if shown.kind == Resource.Kind.TRANSCRIPTS else None
    if form and form.is_valid():
        source = Source.objects.get_or_create(name=form.cleaned_data["source"], defaults={"genre": "chat"})[0]
        return redirect("import", archive_transcripts(resource=shown, source=source, admin=request.user).pk)
    is_corpus = shown.kind in Resource.CORPUS
    page = page_of(request, shown.entries.all(), 10 if is_corpus else 50)
    context = {"resource": shown, "is_corpus": is_corpus, "page": page, "form": form}
    return render(request, "resources/resource.html", context)


@requires(Role.ADMIN)
@require_POST
def delete(request: Request, pk: int) -> HttpResponse:
    delete_resource(resource=get_object_or_404(Resource, pk=pk))
    messages.success(request, _("The file has been deleted."))
    return redirect("resources")
