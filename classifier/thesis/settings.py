"""What an experiment is asked to do. Nothing heavy is imported: forms and commands read this."""

from dataclasses import dataclass
from typing import Any

FOLDS = 10
FEWEST = 10  # different posts of each class

CHOICES: dict[str, tuple[Any, ...]] = {
    "language": ("nl", "en"),
    "recipe": ("thesis", "default"),
    "learner": ("svm", "memory"),
    "search": ("joint", "features", "hyperparameters", "none"),
    "selection": ("strata", "nbest", "groups"),
    "filter": ("gain", "gain-ratio", "chi-squared", "bi-normal"),
    "resampling": ("none", "under", "over"),
    "cascade": ("direct", "gold", "predicted", "high-recall"),
    "normalization": ("on", "off"),
    "beta": (1, 2, 4, 8),
}
RANGES = {"population": range(2, 1001), "generations": range(1, 1001), "seed": range(2**32)}


@dataclass(frozen=True)
class Settings:
    language: str = "nl"
    recipe: str = "thesis"
    learner: str = "svm"
    search: str = "joint"
    selection: str = "strata"
    filter: str = "gain"
    resampling: str = "none"
    cascade: str = "direct"
    normalization: str = "on"
    beta: int = 1
    population: int = 100
    generations: int = 50
    seed: int = 0

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if getattr(self, name) not in choices:
                raise ValueError(f"The {name} must be one of {', '.join(map(str, choices))}.")
        for name, allowed in RANGES.items():
            if getattr(self, name) not in allowed:
                raise ValueError(f"The {name} must be from {allowed[0]} to {allowed[-1]}.")

    @property
    def normalizes(self) -> bool:
        return self.normalization == "on" and self.language == "nl"

    @property
    def selects_features(self) -> bool:
        return self.search in ("joint", "features")

    @property
    def tunes_hyperparameters(self) -> bool:
        return self.search in ("joint", "hyperparameters")
