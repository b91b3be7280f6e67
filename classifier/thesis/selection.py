"""Which of the filtered features a candidate keeps: whole groups, their best, or strata of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from classifier.thesis.settings import Settings

N_BEST = 500


@dataclass(frozen=True)
class Ranking:
    names: Sequence[str]
    groups: np.ndarray  # of each column, as a place in `names`
    ranks: np.ndarray  # of each column in its group, from 0 for the most informative

    @classmethod
    def of(cls, names: Sequence[str], groups: np.ndarray, scores: np.ndarray) -> Self:
        order = np.lexsort((-scores, groups))
        ranks = np.empty(len(order), int)
        ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
        return cls(names, groups.astype(int), ranks)

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.groups, minlength=len(self.names))

    def chosen(self, features: dict[str, str], settings: Settings) -> np.ndarray:
        """A mask of the columns. Each group is cut in as many equal strata as it has switches."""
        switches = [features.get(name, "0") for name in self.names]
        counts = np.array([len(group) for group in switches])
        strata = self.ranks * counts[self.groups] // self.sizes[self.groups]
        on = np.array(list("".join(switches))) == "1"
        chosen = on[(counts.cumsum() - counts)[self.groups] + strata]
        return (
            chosen & (self.ranks < N_BEST)
            if settings.selects_features and settings.selection == "nbest"
            else chosen
        )


def strata_counts(rankings: Sequence[Ranking], settings: Settings) -> dict[str, int]:
    """How many switches each group gets that has features in any of the folds."""
    sizes = np.mean([ranking.sizes for ranking in rankings], axis=0)
    return {
        name: max(1, round(size ** (1 / 3)))
        if settings.selects_features and settings.selection == "strata"
        else 1
        for name, size in zip(rankings[0].names, sizes.tolist(), strict=True)
        if size
    }
