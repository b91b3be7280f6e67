"""The labelled posts of an experiment."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from classifier.calibration import require_both_classes
from classifier.folds import assign_folds, twin_groups
from classifier.sentences import Span
from classifier.thesis.settings import FEWEST, FOLDS

_HELD_OUT_ONE_IN = 5
HELD_OUT = -1


@dataclass(frozen=True, repr=False, eq=False)
class Posts:
    """It has no repr of its own, so that no traceback or log shows the texts."""

    texts: list[str]
    truth: np.ndarray  # 1 or 0
    groups: np.ndarray | None = None  # posts that share a number stay together; by default, twins do
    relevant: np.ndarray | None = None  # 1 or 0, for a cascade
    spans: Sequence[Sequence[Span]] | None = None  # marked suicidal; they serve as background

    @cached_property
    def together(self) -> np.ndarray:
        return twin_groups(self.texts) if self.groups is None else self.groups

    def split(self, seed: int) -> np.ndarray:
        """Each post's fold in the search, or HELD_OUT."""
        groups = self.together
        require_both_classes(self.truth, groups, FEWEST)
        folds = np.full(len(groups), HELD_OUT)
        seen = assign_folds(self.truth, groups, _HELD_OUT_ONE_IN, seed) > 0
        folds[seen] = assign_folds(self.truth[seen], groups[seen], FOLDS, seed)
        return folds
