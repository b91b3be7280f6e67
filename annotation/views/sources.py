from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _

from accounts.access import Request, requires
from accounts.models import Role
from annotation.models import Source
from annotation.saving import save_and_redirect
from annotation.sources import counted_sources, source_sizes

LONGEST_RETENTION = 100 * 365


class SourceForm(forms.ModelForm):
    class Meta:
        model = Source
        fields = [
            "name",
            "genre",
            "purpose",
            "legal_basis",
            "health_exception",
            "legal_note",
            "retention_days",
        ]
        widgets = {name: forms.Textarea({"rows": 3}) for name in ("purpose", "legal_note")}
        help_texts = {
            "purpose": _("Why the centre holds these posts."),
            "health_exception": _(
                "Posts about suicide are health data, which need an exception besides the legal basis."
            ),
            "legal_note": _(
                "Such as the law, the agreement with the platform, or the weighing of interests."
            ),
            "retention_days": _("Counted from when a post came in. After that it is erased for good."),
        }

    def clean_retention_days(self) -> int:
        days = self.cleaned_data["retention_days"]
        if not 1 <= days <= LONGEST_RETENTION:
            raise forms.ValidationError(_("Choose from 1 to %d days.") % LONGEST_RETENTION)
        return days


@requires(Role.ADMIN)
def sources(request: Request) -> HttpResponse:
    seen = source_sizes()
    return render(request, "annotation/sources.html", {"sources": counted_sources(seen), "seen": seen})


@requires(Role.ADMIN)
def source(request: Request, pk: int | None = None) -> HttpResponse:
    form = SourceForm(request.POST or None, instance=get_object_or_404(Source, pk=pk) if pk else None)
    if form.is_valid():
        return save_and_redirect(request, form.instance, to="sources")
    return render(request, "annotation/source.html", {"form": form})
