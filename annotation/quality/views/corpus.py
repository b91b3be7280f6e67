from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.access import Request, requires
from accounts.models import Role
from annotation.models import Source
from annotation.quality.counts import corpus_statistics
from annotation.quality.media import Finding, articles
from annotation.quality.views.lists import chosen_scheme, page_of
from annotation.scheme import SCHEMES


class SourceForm(forms.Form):
    source = forms.ModelChoiceField(
        Source.objects.all(), required=False, label=_("Source"), empty_label=_("All sources")
    )


@requires(Role.STAFF)
def counts(request: Request) -> HttpResponse:
    form, scheme = SourceForm(request.GET), chosen_scheme(request)
    statistics = corpus_statistics(scheme, form.cleaned_data["source"]) if form.is_valid() else None
    context = {"form": form, "scheme": scheme, "versions": list(SCHEMES), "statistics": statistics}
    return render(request, "quality/counts.html", context)


@requires(Role.STAFF)
def media(request: Request) -> HttpResponse:
    everything = articles()
    chosen = next((finding for finding in Finding if finding == request.GET.get("finding")), None)
    listed = [one for one in everything if (chosen in one.findings if chosen else one.findings)]
    context = {
        "total": len(everything),
        "findings": [(finding, sum(finding in one.findings for one in everything)) for finding in Finding],
        "chosen": chosen,
        "page": page_of(request, listed),
    }
    return render(request, "quality/media.html", context)
