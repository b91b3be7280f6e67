from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import Request, requires
from accounts.audit.models import Action
from accounts.audit.trail import record
from accounts.models import Role
from annotation.quality.guidelines import default_texts, own_texts, reword_question, worded_scheme
from annotation.quality.models import GuidelineText, QualityPolicy
from annotation.saving import save_and_redirect
from annotation.scheme import SCHEME
from annotation.scheme.tree import Question

GUIDELINE = "guideline"  # the field for the question's own text; the others are named after its options


class PolicyForm(forms.ModelForm):
    class Meta:
        model = QualityPolicy
        fields = ["second_reading_share"]


class WordingForm(forms.Form):
    """A question's texts in one language."""

    def __init__(self, data: Any, question: Question, language: str) -> None:
        super().__init__(data, prefix=language)
        self.question, self.language = question, language
        texts = default_texts(language) | own_texts(language)
        self.fields[GUIDELINE] = forms.CharField(
            label=_("Guideline"),
            initial=texts[question.id, ""],
            required=False,
            max_length=2000,
            widget=forms.Textarea({"rows": 6, "lang": language}),
        )
        for option in question.options:
            self.fields[option.id] = forms.CharField(
                label=_("Hint under “%s”") % option.label,
                initial=texts[question.id, option.id],
                required=False,
                max_length=200,
                widget=forms.TextInput({"lang": language}),
            )

    def save(self) -> None:
        texts = {"" if name == GUIDELINE else name: text for name, text in self.cleaned_data.items()}
        reword_question(question=self.question.id, language=self.language, texts=texts)


@requires(Role.ADMIN)
def guideline_settings(request: Request) -> HttpResponse:
    form = PolicyForm(request.POST or None, instance=QualityPolicy.current())
    if form.is_valid():
        return save_and_redirect(request, form.instance, to="guideline_settings")
    own = GuidelineText.objects.filter(scheme_version=SCHEME.version).values_list("question", flat=True)
    context = {"form": form, "scheme": worded_scheme(), "reworded": set(own)}
    return render(request, "quality/settings.html", context)


@requires(Role.ADMIN)
def edit_guideline(request: Request, question: str) -> HttpResponse:
    if question not in SCHEME.question:
        raise Http404
    asked = SCHEME.question[question]
    wordings = [WordingForm(request.POST or None, asked, code) for code, _name in settings.LANGUAGES]
    if all(form.is_valid() for form in wordings):
        with transaction.atomic():
            for form in wordings:
                form.save()
            record(Action.SETTINGS_CHANGED, actor=request.user, what="guidelines", question=question)
        messages.success(request, _("Saved."))
        return redirect("guideline_settings")
    return render(request, "quality/guideline.html", {"question": asked, "wordings": wordings})
