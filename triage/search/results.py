"""Posts with what staff want to know beside them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from annotation.models import Post
from annotation.scheme import Labels, Span
from triage.models import Case, Flag
from triage.search.finding import LABELS, labels_by_twin
from triage.search.forms import LABEL_NAMES
from triage.search.words import Term, found_spans

EXCERPT, LEAD_IN = 320, 80


@dataclass(repr=False)
class Result:
    post: Post
    labels: Labels | None
    case: Case | None
    terms: list[Term]

    @property
    def label_names(self) -> list[object]:
        """The gravest label that holds, which implies the broader ones, and the broadest that does not."""
        labels = self.labels or {}
        standing = [name for name in LABEL_NAMES if labels.get(LABELS[name][0]) is LABELS[name][1]]
        firsts = (
            next((name for name in standing if LABELS[name][1] is sign), None) for sign in (True, False)
        )
        return [LABEL_NAMES[name] for name in firsts if name]

    @cached_property
    def excerpt(self) -> str:
        """A few lines around the first words that were found."""
        text = self.post.text
        found = next(found_spans(text, self.terms), None)
        start = max(found["start"] - LEAD_IN, 0) if found and found["end"] > EXCERPT else 0
        end = start + EXCERPT
        return ("… " if start else "") + text[start:end] + (" …" if text[end:] else "")

    @property
    def found(self) -> list[Span]:
        return list(found_spans(self.excerpt, self.terms))


def results_for(keys: Sequence[int], terms: list[Term]) -> list[Result]:
    posts = (
        Post.objects.filter(pk__in=keys)
        .select_related("source", "author", "score__version")
        .defer("score__version__report", "score__version__thresholds")
        .order_by("-pk")
    )
    labels = labels_by_twin([post.twin_key for post in posts])
    flags = Flag.objects.filter(post__in=keys).select_related("case").order_by("pk")
    cases = {flag.post_id: flag.case for flag in flags}
    return [Result(post, labels.get(post.twin_key), cases.get(post.pk), terms) for post in posts]
