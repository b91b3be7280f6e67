from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.access import Request, requires
from accounts.models import Role
from annotation.models import Source


class SourceForm(forms.ModelForm):
    class Meta:
        model = Source
        fields = ["name", "genre"]


@requires(Role.ADMIN)
def sources(request: Request) -> HttpResponse:
    counted = Source.objects.annotate(posts=Count("post")).order_by("name")
    return render(request, "annotation/sources.html", {"sources": counted})


@requires(Role.ADMIN)
def source(request: Request, pk: int | None = None) -> HttpResponse:
    form = SourceForm(request.POST or None, instance=get_object_or_404(Source, pk=pk) if pk else None)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("sources")
    return render(request, "annotation/source.html", {"form": form})
