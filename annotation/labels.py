"""The one place where several annotations of a text become its labels."""

from collections.abc import Sequence

from annotation.models import Annotation
from annotation.scheme import SCHEME, SCHEMES, Labels

BY_STAFF = (Annotation.Origin.ADJUDICATION, Annotation.Origin.OUTCOME)


def resolve_labels(annotations: Sequence[Annotation]) -> Labels:
    """Staff's latest word decides. Without it, the more worrying reading stands."""
    current = sorted((one for one in annotations if one.is_current), key=lambda one: one.pk)
    labels: Labels = {}
    for task in SCHEME.tasks:
        said = [(one, getattr(one, task.id)) for one in current]
        # An outcome is silent on some tasks. An adjudication is not: its "I do not know" is a decision.
        by_staff = [
            label for one, label in said if one.origin in BY_STAFF and (label is not None or one.answers)
        ]
        known = [label for _, label in said if label is not None]
        labels[task.id] = by_staff[-1] if by_staff else max(known, default=None)
    return labels


def standing_reading(annotations: Sequence[Annotation]) -> Annotation | None:
    """The answers that count: those of the latest adjudication, or else the most worrying ones."""
    readings = [one for one in annotations if one.is_current and one.answers]
    adjudications = [one for one in readings if one.origin == Annotation.Origin.ADJUDICATION]
    if adjudications:
        return max(adjudications, key=lambda one: one.pk)
    return max(readings, key=_worry, default=None)


def _worry(reading: Annotation) -> tuple[int, ...]:
    """Orders by the gravest task first, then by what goes to staff, then by how far the reader went."""
    labels = [getattr(reading, task.id) for task in reversed(SCHEME.tasks)]
    concerns = SCHEMES[reading.scheme_version].concerns(reading.answers)
    ticks = sum(map(len, reading.answers.values()))
    return *map(bool, labels), len(concerns), ticks, -labels.count(None), reading.pk
