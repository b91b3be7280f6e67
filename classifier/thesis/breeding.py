"""The thesis's genetic operators, on DEAP."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Lock

from deap import algorithms, base, tools

_CROSSOVER = 0.9
_MUTATION = 0.3  # of an individual; then each of its n genes changes with a chance of 1/n
_ELITE = 0.1
_TOURNAMENT = 3

_shared_generator = Lock()


class _Fitness(base.Fitness):
    weights = (1.0,)


class _Individual(list[int]):
    def __init__(self, genes: Sequence[int], fitness: float) -> None:
        super().__init__(genes)
        self.fitness = _Fitness((fitness,))


def first_generation(sizes: list[int], count: int, seed: str) -> list[list[int]]:
    """Random individuals, and the one used without a search, so that no winner is less fit than that."""
    draw = random.Random(seed).randrange
    return [[0] * len(sizes), *([draw(size) for size in sizes] for _ in range(count - 1))]


def next_generation(
    population: list[list[int]], fitnesses: list[float], sizes: list[int], seed: str
) -> list[list[int]]:
    # Only genes with a choice take part: a cut between two fixed ones would cross nothing.
    free = [place for place, size in enumerate(sizes) if size > 1]
    parents = [
        _Individual([genes[place] for place in free], fitness)
        for genes, fitness in zip(population, fitnesses, strict=True)
    ]
    toolbox = base.Toolbox()
    toolbox.register("mate", tools.cxOnePoint)
    toolbox.register("mutate", _mutate, sizes=[sizes[place] for place in free])
    elite = tools.selBest(parents, max(1, round(_ELITE * len(parents))))
    with _seeded(seed):
        chosen = tools.selTournament(parents, len(parents) - len(elite), _TOURNAMENT)
        children = algorithms.varAnd(chosen, toolbox, _CROSSOVER * (len(free) > 1), _MUTATION)
    placed = (dict(zip(free, individual, strict=True)) for individual in elite + children)
    return [[genes.get(place, 0) for place in range(len(sizes))] for genes in placed]


def _mutate(individual: _Individual, sizes: list[int]) -> tuple[_Individual]:
    for place, size in enumerate(sizes):
        if random.random() < 1 / len(sizes):
            individual[place] = (individual[place] + random.randrange(1, size)) % size
    return (individual,)


@contextmanager
def _seeded(seed: str) -> Iterator[None]:
    """DEAP draws from Python's shared generator."""
    with _shared_generator:
        before = random.getstate()
        random.seed(seed)
        try:
            yield
        finally:
            random.setstate(before)
