from django.db import models

from annotation.models import Annotation, Import


class LabelImport(models.Model):
    """Makes an import one of annotations too. A task surveys its file, and imports it once it is mapped."""

    batch = models.OneToOneField(Import, models.CASCADE, primary_key=True, related_name="labels")
    format = models.CharField(max_length=20, blank=True)
    survey = models.JSONField(null=True)  # a Survey
    mapping = models.JSONField(null=True)  # the file's labels to ours; None until someone has chosen
    created = models.IntegerField(default=0)
    duplicates = models.IntegerField(default=0)

    @property
    def unmapped(self) -> dict[str, int]:
        found = self.survey["labels"] if self.survey else []
        mapping = self.mapping or {}
        return {label["name"]: label["count"] for label in found if not mapping.get(label["name"])}


class Provenance(models.Model):
    """Who made an annotation elsewhere, and the last import that had it."""

    annotation = models.OneToOneField(Annotation, models.CASCADE, primary_key=True)
    batch = models.ForeignKey(Import, models.SET_NULL, null=True)
    reader = models.CharField(max_length=40, blank=True)  # a pseudonym
