"""The pairs of readings that agreement is measured on."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from annotation.models import Annotation
from annotation.quality.readings import by_text, current_annotations, read_repeatedly


@dataclass(frozen=True, slots=True)
class Pair:
    """Two people's readings of one text."""

    first: Annotation
    second: Annotation
    text: int  # the same for pairs on the same text

    def follows(self, version: int) -> bool:
        return self.first.scheme_version == self.second.scheme_version == version


def blind_pairs(*readers: int) -> list[Pair]:
    """Only readings that saw neither a suggestion nor each other can tell how well people agree."""
    blind = current_annotations().filter(
        origin=Annotation.Origin.VOLUNTEER, annotator__isnull=False, is_blind=True
    )
    if readers:
        blind = blind.filter(annotator__in=readers)
    pairs = []
    for text, annotations in enumerate(by_text(blind.filter(post__twin_key__in=read_repeatedly(blind)))):
        readings = {one.annotator_id: one for one in annotations}.values()  # one person may have read twins
        pairs += [Pair(*two, text) for two in combinations(readings, 2)]
    return pairs


def by_readers(pairs: Iterable[Pair]) -> dict[tuple[int, int], list[Pair]]:
    """By the two people's keys, the lower first, with each person always on the same side."""
    shared = defaultdict(list)
    for pair in pairs:
        readings = {one.annotator_id or 0: one for one in (pair.first, pair.second)}
        lower, higher = sorted(readings)
        shared[lower, higher].append(Pair(readings[lower], readings[higher], pair.text))
    return dict(shared)


def count_texts(pairs: Iterable[Pair]) -> int:
    return len({pair.text for pair in pairs})
