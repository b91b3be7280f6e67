from django.db import models

from triage.models import Case


class Escalation(models.Model):
    """The next alert about a case, if nobody has taken it by then."""

    case = models.OneToOneField(Case, models.CASCADE, primary_key=True)
    at = models.DateTimeField(db_index=True)


class Fault(models.Model):
    """Something that is wrong now. It is forgotten once it has passed."""

    key = models.CharField(max_length=50, primary_key=True)
    alert_at = models.DateTimeField()
