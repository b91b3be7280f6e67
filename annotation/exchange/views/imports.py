from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.access import Request, requires
from accounts.models import Role
from annotation.exchange.annotated_file import OWN
from annotation.exchange.imports import proposed_mapping, start_label_import, start_survey
from annotation.exchange.mapping import Mapping, targets
from annotation.exchange.models import LabelImport
from annotation.exchange.survey import Label
from annotation.models import Import
from annotation.views.imports import ColumnsForm, FileForm, KindForm, upload_page


class MappingForm(KindForm):
    """Labels go by position, so that no word from the file reaches a form's names."""

    def __init__(self, labels: list[Label], data: Any, proposed: Mapping) -> None:
        super().__init__(data, initial={"kind": "archive"})
        self.labels = {f"label_{place}": label for place, label in enumerate(labels)}
        for key, label in self.labels.items():
            choices = {"": _("Do not import"), **targets(with_spans=label["is_span"])}
            self.fields[key] = forms.ChoiceField(
                choices=choices, required=False, initial=proposed[label["name"]]
            )

    def rows(self) -> list[tuple[Label, forms.BoundField]]:
        return [(label, self[key]) for key, label in self.labels.items()]

    def mapping(self) -> Mapping:
        return {label["name"]: self.cleaned_data.get(key, "") for key, label in self.labels.items()}

    def clean(self) -> None:
        if self.labels and not any(self.mapping().values()):
            raise forms.ValidationError(_("Choose what at least one label becomes."))


@requires(Role.ADMIN)
def import_annotations(request: Request) -> HttpResponse:
    return upload_page(request, FileForm, start_survey, "exchange/import.html")


@requires(Role.ADMIN)
def map_labels(request: Request, pk: int) -> HttpResponse:
    labels = get_object_or_404(LabelImport.objects.select_related("batch__source"), pk=pk)
    batch, survey = labels.batch, labels.survey
    if batch.state != Import.State.PREVIEW:
        return redirect("import", pk)
    columns = ColumnsForm(
        batch.header, request.POST if "reread" in request.POST else None, batch.columns or {}
    )
    if columns.is_valid():
        start_survey(batch=batch, columns=columns.columns())
        return redirect("import", pk)
    context = {"batch": batch, "survey": survey, "columns": columns, "is_own": labels.format == OWN}
    if survey:
        data = request.POST if "start" in request.POST else None
        context["form"] = form = MappingForm(
            survey["labels"], data, proposed_mapping(survey, batch.source.name)
        )
        if form.is_valid():
            start_label_import(
                labels=labels, mapping=form.mapping(), is_live=form.cleaned_data["kind"] == "live"
            )
            return redirect("import", pk)
    return render(request, "exchange/mapping.html", context)
