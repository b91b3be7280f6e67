from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from annotation.spelling.correcting import check_correction, places_of
from annotation.spelling.models import LONGEST
from classifier.normalizer.edits import Edit

MOST_PLACES = 20


class CorrectionForm(forms.Form):
    written = forms.CharField(label=_("As the author wrote it"), max_length=LONGEST)
    standard = forms.CharField(
        label=_("In standard Dutch"),
        max_length=LONGEST,
        required=False,
        help_text=_("Leave this empty if the words are right as they stand."),
    )
    start = forms.IntegerField(required=False, widget=forms.HiddenInput)  # if one place was picked

    def __init__(self, *args: Any, text: str, **options: Any) -> None:
        super().__init__(*args, **options)
        self.text = text
        self.edits: list[Edit] = []
        for name in ("written", "standard"):
            # A browser must not remember a post's words, nor send them to a spelling service.
            self.fields[name].widget.attrs |= {"autocomplete": "off", "spellcheck": "false"}

    def clean(self) -> None:
        if self.errors:
            return
        written, standard = self.cleaned_data["written"], " ".join(self.cleaned_data["standard"].split())
        places = places_of(written, self.text)
        if not places:
            raise ValidationError({"written": _("These words are not in the post.")})
        picked = [place for place in places if place[0] == self.cleaned_data["start"]]
        for start, end in picked or places[:MOST_PLACES]:
            self.edits.append(Edit(start, end, standard or self.text[start:end]))
            try:
                check_correction(self.text[start:end], self.edits[-1].standard)
            except ValidationError as error:
                raise ValidationError({"standard": error}) from None
