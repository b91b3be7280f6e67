"""Posts with what staff want to know beside them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from annotation.models import Post
from annotation.scheme import Labels, Span
from annotation.spelling.normalizing import edits_of
from classifier.normalizer.edits import Edit, apply_edits, original_span
from triage.models import Case, Flag
from triage.search.criteria import LABELS
from triage.search.finding import labels_by_twin
from triage.search.forms import LABEL_NAMES
from triage.search.words import Term, found_spans

EXCERPT, LEAD_IN = 320, 80
CUT = "… "
MOST_FOUND = 100


@dataclass(repr=False)
class Result:
    post: Post
    labels: Labels | None
    case: Case | None
    terms: list[Term]
    edits: list[Edit]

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
    def _spans(self) -> list[Span]:
        """What the author wrote for the terms, also where only its standard form matches."""
        text = self.post.text
        spans = list(islice(found_spans(text, self.terms, reach=EXCERPT), MOST_FOUND))
        for span in islice(
            found_spans(apply_edits(text, self.edits), self.terms), MOST_FOUND if self.edits else 0
        ):
            start, end = original_span(self.edits, span["start"], span["end"])
            spans.append(Span(kind=span["kind"], start=start, end=end))
        return sorted(spans, key=lambda span: span["end"])

    @property
    def _start(self) -> int:
        return (
            max(self._spans[0]["start"] - LEAD_IN, 0)
            if self._spans and self._spans[0]["end"] > EXCERPT
            else 0
        )

    @property
    def excerpt(self) -> str:
        """A few lines around the first words that were found."""
        text, start, end = self.post.text, self._start, self._start + EXCERPT
        return (CUT if start else "") + text[start:end] + (" …" if text[end:] else "")

    @property
    def found(self) -> list[Span]:
        start = self._start
        shift = start - len(CUT) if start else 0
        return [
            Span(kind=span["kind"], start=span["start"] - shift, end=span["end"] - shift)
            for span in self._spans
            if start <= span["start"] and span["end"] <= start + EXCERPT
        ]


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
    respelled = [post for post in posts if not all(any(found_spans(post.text, [term])) for term in terms)]
    edits = dict(zip(respelled, edits_of(respelled), strict=True))
    return [
        Result(post, labels.get(post.twin_key), cases.get(post.pk), terms, edits.get(post, []))
        for post in posts
    ]
