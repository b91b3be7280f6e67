"""How far two readers mark the same words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from annotation.models import Annotation
from annotation.quality.coefficients import Estimate, estimate_share
from annotation.quality.pairs import Pair, count_texts
from annotation.scheme import Scheme
from annotation.scheme.tree import SpanKind


@dataclass
class Overlap:
    kind: SpanKind
    posts: int
    spans: Estimate  # the share of all spans that touch one of the other reader's
    characters: Estimate  # Dice's coefficient on the marked characters


def overlaps(scheme: Scheme, pairs: Sequence[Pair]) -> list[Overlap]:
    """For each kind of span, on the posts where at least one of the two used it."""
    using = defaultdict(list)
    for pair in pairs:
        # Twins may differ in their white space, and so in their offsets.
        if pair.follows(scheme.version) and pair.first.post_id == pair.second.post_id:
            for kind in {(span["kind"], span.get("type")) for span in pair.first.spans + pair.second.spans}:
                using[kind].append(pair)
    return [_overlap(kind, used) for kind in scheme.span_kinds if (used := using[kind.id, kind.type])]


def _overlap(kind: SpanKind, pairs: list[Pair]) -> Overlap:
    touching, spans, shared, marked = zip(
        *(_tally(_ranges(pair.first, kind), _ranges(pair.second, kind)) for pair in pairs), strict=True
    )
    return Overlap(kind, count_texts(pairs), estimate_share(touching, spans), estimate_share(shared, marked))


def _ranges(reading: Annotation, kind: SpanKind) -> list[range]:
    spans = (span for span in reading.spans if (span["kind"], span.get("type")) == (kind.id, kind.type))
    return [range(span["start"], span["end"]) for span in spans]


def _tally(first: list[range], second: list[range]) -> tuple[int, int, int, int]:
    by_first, by_second = set[int]().union(*first), set[int]().union(*second)
    by_both = by_first & by_second
    touching = sum(not by_both.isdisjoint(span) for span in first + second)
    return touching, len(first + second), 2 * len(by_both), len(by_first) + len(by_second)
