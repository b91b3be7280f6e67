from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from accounts.access import Request, requires
from accounts.models import Role
from annotation.models import Post, Source
from annotation.paging import page_of
from annotation.quality.counts import corpus_statistics
from annotation.quality.media import Article, Finding, articles
from annotation.quality.views.schemes import chosen_scheme
from annotation.scheme import SCHEMES
from annotation.snapshots.taking import Snapshotted


class SourceForm(forms.Form):
    source = forms.ModelChoiceField(
        Source.objects.all(), required=False, label=_("Source"), empty_label=_("All sources")
    )


@Snapshotted
def counted(version: int, source: int | None) -> dict[str, str]:
    context = {"statistics": corpus_statistics(SCHEMES[version], source)}
    return {part: render_to_string(f"quality/_{part}.html", context) for part in ("totals", "tree")}


@requires(Role.STAFF)
def counts(request: Request) -> HttpResponse:
    form, scheme = SourceForm(request.GET), chosen_scheme(request)
    context = {"form": form, "scheme": scheme, "versions": list(SCHEMES)}
    if form.is_valid():
        source = form.cleaned_data["source"]
        context |= {"source": source, "seen": counted(scheme.version, source and source.pk)}
    return render(request, "quality/counts.html", context)


@Snapshotted
def findings_by_post() -> list[tuple[int, list[Finding]]]:
    return [(article.post.pk, article.findings) for article in articles()]


@requires(Role.STAFF)
def media(request: Request) -> HttpResponse:
    seen = findings_by_post()
    chosen = next((finding for finding in Finding if finding == request.GET.get("finding")), None)
    listed = [(key, found) for key, found in seen.figures if (chosen in found if chosen else found)]
    page = page_of(request, listed)
    posts = Post.objects.select_related("source").in_bulk([key for key, _found in page])
    context = {
        "seen": seen,
        "total": len(seen.figures),
        "findings": [(one, sum(one in found for _key, found in seen.figures)) for one in Finding],
        "chosen": chosen,
        "page": page,
        "articles": [Article(posts[key], list(map(Finding, found))) for key, found in page if key in posts],
    }
    return render(request, "quality/media.html", context)
