"""The genes of a search. A candidate is a string with a digit for each gene."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self, TypedDict

from classifier.thesis.settings import Settings

# The first value of each is the one used when hyperparameters are not searched.
SVM: dict[str, list[Any]] = {
    "kernel": ["linear", "polynomial", "sigmoid"],
    "C": [4.0**power for power in (0, -3, -2, -1, 1, 2, 3, 4, 5, 6)],
    "gamma": [4.0**power for power in range(-7, 3)],
    "degree": [2, 3, 4, 5],
}
MEMORY: dict[str, list[Any]] = {
    "distance": ["overlap", "dot-product", "cosine"],
    "weighting": ["gain-ratio", "none", "gain", "chi-squared"],
    "k": [1, 3, 5, 7, 9],
    "vote": ["majority", "inverse-distance", "inverse-linear"],
}
HYPERPARAMETERS = {"svm": SVM, "memory": MEMORY}
_IGNORED_BY_KERNEL = {"linear": ("gamma", "degree"), "sigmoid": ("degree",)}


class Choice(TypedDict):
    """A candidate spelled out, so that it means the same on other posts."""

    features: dict[str, str]  # by group, a 0 or 1 for each stratum, the most informative first
    hyperparameters: dict[str, Any]


@dataclass(frozen=True)
class Space:
    features: dict[str, list[str]]  # by group, the digits that each of its strata may take
    hyperparameters: dict[str, list[Any]]

    @classmethod
    def of(
        cls,
        settings: Settings,
        strata: dict[str, int],
        hyperparameters: dict[str, list[Any]],
        unused: Sequence[str] = (),
    ) -> Self:
        """What is not searched keeps its first value: on, except for the groups that are `unused`."""
        switches = slice(None if settings.selects_features else 1)
        values = slice(None if settings.tunes_hyperparameters else 1)
        return cls(
            {name: [("01" if name in unused else "10")[switches]] * count for name, count in strata.items()},
            {name: options[values] for name, options in hyperparameters.items()},
        )

    @property
    def sizes(self) -> list[int]:
        """How many values each gene has."""
        switches = [switch for strata in self.features.values() for switch in strata]
        return [len(options) for options in (*switches, *self.hyperparameters.values())]

    @property
    def plain(self) -> str:
        """The candidate that is used without a search."""
        return "0" * len(self.sizes)

    def candidate(self, genes: Sequence[int]) -> str:
        """Individuals that differ only in genes that their kernel ignores are the same candidate."""
        first = len(genes) - len(self.hyperparameters)
        used = self.choice("".join(map(str, genes)))["hyperparameters"]
        rest = (gene * (name in used) for name, gene in zip(self.hyperparameters, genes[first:], strict=True))
        return "".join(map(str, (*genes[:first], *rest)))

    def choice(self, candidate: str) -> Choice:
        genes = map(int, candidate)
        features = {
            name: "".join(map(str.__getitem__, strata, islice(genes, len(strata))))
            for name, strata in self.features.items()
        }
        values = {name: options[next(genes)] for name, options in self.hyperparameters.items()}
        for name in _IGNORED_BY_KERNEL.get(values.get("kernel", ""), ()):
            del values[name]
        return {"features": features, "hyperparameters": values}
