"""What a search may change in the default recipe."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from classifier.passages import NGRAM_VIEWS


@dataclass(frozen=True)
class Tuning:
    wording: Sequence[str] = NGRAM_VIEWS["wording"]  # the n-gram groups of that learner
    options: dict[str, dict[str, float]] = field(
        default_factory=lambda: {
            "wording": {"cost": 1, "prior": 3},
            "concepts": {"cost": 0.5, "prior": 5, "emphasis": 1},
        }
    )


UNTUNED = Tuning()
