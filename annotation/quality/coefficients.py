"""Agreement coefficients with 95% intervals.

A table counts posts by one reader's answer (rows) and the other's (columns). The coefficients take a stack
of tables as well, which makes the bootstrap one call.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

DRAWS = 1000
IMAGINED_POSTS = 2  # Jeffreys' prior on a yes-or-no table: it keeps an interval open when all agree

Counts = Mapping[tuple[Hashable, Hashable], float]
Coefficient = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


def accuracy(table: np.ndarray) -> np.ndarray:
    return np.einsum("...ii", table) / table.sum((-2, -1))


def f_score(table: np.ndarray) -> np.ndarray:
    """On the answer True. It is the same whichever reader is taken for the truth."""
    return 2 * table[..., 1, 1] / (table[..., 1, :].sum(-1) + table[..., :, 1].sum(-1))


def kappa(table: np.ndarray) -> np.ndarray:
    """Cohen's."""
    by_chance = (table.sum(-1) * table.sum(-2)).sum(-1) / table.sum((-2, -1)) ** 2
    return (accuracy(table) - by_chance) / (1 - by_chance)


def alpha(table: np.ndarray) -> np.ndarray:
    """Krippendorff's, for nominal answers. Each pair among a post's m readers must count for 1 / (m - 1)."""
    answers = table.sum(-1) + table.sum(-2)
    total = answers.sum(-1)
    differing_by_chance = (total**2 - (answers**2).sum(-1)) / (total * (total - 1))
    return 1 - (1 - accuracy(table)) / differing_by_chance


def as_table(counts: Counts) -> np.ndarray:
    given = {answer for answers in counts for answer in answers}
    order: list[Hashable] = [False, True] if given <= {False, True} else [*sorted(given, key=str)]
    if len(order) == 1:
        order.append(None)  # an answer that nobody gave, or the interval could not imagine a disagreement
    return np.array([[counts.get((one, other), 0) for other in order] for one in order], dtype=float)


@np.errstate(divide="ignore", invalid="ignore")
def estimate(coefficient: Coefficient, *tables: np.ndarray) -> Estimate | None:
    """The mean over the tables on which the coefficient is defined, by a Bayesian bootstrap over posts."""
    defined = [table for table in tables if np.isfinite(coefficient(table))]
    if not defined:
        return None
    random = np.random.default_rng(0)
    prior = IMAGINED_POSTS / len(defined)
    draws = [
        coefficient(random.gamma(table + prior / table.size, size=(DRAWS, *table.shape))) for table in defined
    ]
    return _with_interval(np.mean([coefficient(table) for table in defined]), np.mean(draws, axis=0))


def estimate_share(parts: Sequence[int], wholes: Sequence[int]) -> Estimate:
    """A share summed over posts. Characters in one post go together, so the sample is one of posts."""
    share = sum(parts) / sum(wholes)
    posts = sum(wholes) ** 2 / sum(whole**2 for whole in wholes)  # Kish's effective sample size
    draws = np.random.default_rng(0).beta(share * posts + 0.5, (1 - share) * posts + 0.5, DRAWS)
    return _with_interval(share, draws)


def _with_interval(value: float | np.floating, draws: np.ndarray) -> Estimate:
    low, high = np.nanquantile(draws, [0.025, 0.975]).clip(-1, 1)
    return Estimate(float(value), float(min(low, value)), float(max(high, value)))
