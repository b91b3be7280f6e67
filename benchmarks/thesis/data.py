"""What the benchmarks of the thesis recipe share."""

import copy
import csv
import random
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from classifier.thesis.posts import Posts
from classifier.thesis.settings import Settings
from classifier.thesis.space import Choice
from classifier.thesis.thesis_problem import ThesisProblem

T = TypeVar("T")


def read_posts(path: Path, label: str, relevant: str | None = None) -> Posts:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    truth, relevance = (
        np.array([int(row[name]) for row in rows]) if name else None for name in (label, relevant)
    )
    return Posts([row["text"] for row in rows], truth, relevant=relevance)


def prepare(posts: Posts, **settings: Any) -> ThesisProblem:
    return ThesisProblem(posts, Settings("en", **settings), None, lambda share: None)


def on_same_folds(problem: ThesisProblem, settings: Settings) -> ThesisProblem:
    """For settings that differ only in the learner and the search."""
    other = copy.copy(problem)
    other.settings, other.space = settings, problem.space_for(settings)
    other.task = replace(problem.task, settings=settings)
    vars(other).pop("_training", None)
    return other


def random_choice(problem: ThesisProblem, seed: int, **hyperparameters: Any) -> Choice:
    """Each stratum or group with a chance of one half, as in a search's first generation."""
    genes = map(random.Random(seed).randrange, problem.space.sizes)
    return problem.space.choice("".join(map(str, genes))) | {"hyperparameters": hyperparameters}


def timed(function: Callable[..., T], *arguments: Any, **options: Any) -> tuple[T, float]:
    start = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - start
