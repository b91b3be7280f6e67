"""The genetic search. It scores nothing itself: it is asked for candidates and told their fitness."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from statistics import fmean
from typing import Any, Self

from classifier.thesis.breeding import first_generation, next_generation
from classifier.thesis.settings import Settings
from classifier.thesis.space import Space

_PATIENCE = 5  # generations
_LEAST_GAIN = 0.0001
_NEAREST_FITNESSES = 3


@dataclass
class Search:
    settings: Settings
    space: Space
    population: list[str]  # the genes of each individual, as digits
    scores: dict[str, float] = field(default_factory=dict)
    history: list[dict[str, float]] = field(default_factory=list)

    @classmethod
    def start(cls, settings: Settings, space: Space) -> Self:
        return cls(
            settings, space, _digits(first_generation(space.sizes, settings.population, str(settings.seed)))
        )

    @classmethod
    def from_json(cls, state: dict[str, Any]) -> Self:
        settings, space = Settings(**state["settings"]), Space(*map(dict, state["space"]))
        return cls(settings, space, state["population"], dict(state["scores"]), list(state["history"]))

    def to_json(self) -> dict[str, Any]:
        # The order of the genes matters, and PostgreSQL does not keep that of an object's keys.
        space = [list(map(list, genes.items())) for genes in asdict(self.space).values()]
        return asdict(self) | {"space": space}

    def ask(self) -> list[str]:
        """The candidates of this generation that have no score yet."""
        return [candidate for candidate in dict.fromkeys(self._candidates()) if candidate not in self.scores]

    def tell(self, scores: Mapping[str, float]) -> None:
        self.scores.update(scores)
        while not self.done and not self.ask():
            self._close_generation()

    @property
    def converged(self) -> bool:
        bests = [generation["best"] for generation in self.history]
        return len(bests) > _PATIENCE and bests[-1] - bests[-1 - _PATIENCE] < _LEAST_GAIN

    @property
    def done(self) -> bool:
        limit = self.settings.generations if max(self.space.sizes) > 1 else 1
        return self.converged or len(self.history) >= limit

    @property
    def best(self) -> str:
        """Ties go to the lowest digits, so that the order in which scores came in does not matter."""
        return min(self.scores, key=lambda candidate: (-self.scores[candidate], candidate))

    def heat(self) -> dict[str, Any]:
        """How often the individuals with the three best scores, at four figures, made each choice."""
        rounded = {candidate: float(f"{score:.4g}") for candidate, score in self.scores.items()}
        nearest = sorted(set(rounded.values()))[-_NEAREST_FITNESSES:]
        choices = [self.space.choice(candidate) for candidate in rounded if rounded[candidate] in nearest]
        features = {
            name: [
                fmean(map(int, stratum))
                for stratum in zip(*(c["features"][name] for c in choices), strict=True)
            ]
            for name in self.space.features
        }
        hyperparameters = {}
        for name in self.space.hyperparameters:
            counts = Counter(c["hyperparameters"][name] for c in choices if name in c["hyperparameters"])
            if counts:
                hyperparameters[name] = {str(value): counts[value] / len(choices) for value in sorted(counts)}
        return {"individuals": len(choices), "features": features, "hyperparameters": hyperparameters}

    def _genes(self) -> list[list[int]]:
        return [list(map(int, individual)) for individual in self.population]

    def _candidates(self) -> list[str]:
        return [self.space.candidate(genes) for genes in self._genes()]

    def _close_generation(self) -> None:
        fitnesses = [self.scores[candidate] for candidate in self._candidates()]
        number = len(self.history)
        self.history.append(
            {
                "generation": number,
                "best": max(fitnesses),
                "mean": fmean(fitnesses),
                "candidates": len(self.scores),
            }
        )
        if not self.done:
            seed = f"{self.settings.seed} {number}"
            self.population = _digits(next_generation(self._genes(), fitnesses, self.space.sizes, seed))


def _digits(population: list[list[int]]) -> list[str]:
    return ["".join(map(str, genes)) for genes in population]
