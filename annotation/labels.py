"""The one place where several annotations of a text become its labels."""

from collections.abc import Sequence

from annotation.models import Annotation
from annotation.scheme import SCHEME, Labels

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
