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
        known = [(one.origin, label) for one in current if (label := getattr(one, task.id)) is not None]
        by_staff = [label for origin, label in known if origin in BY_STAFF]
        labels[task.id] = by_staff[-1] if by_staff else max((label for _, label in known), default=None)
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
    return *map(bool, labels), len(concerns), sum(map(len, reading.answers.values())), reading.pk
