"""Fits the ranker's weights, so that the right form of each word wins a softmax over its forms."""

from dataclasses import dataclass, field

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from classifier.normalizer.ranker import Ranker

_FAINTEST_RULE = 0.03


@dataclass(repr=False)
class Choices:
    """A row for each form of each word that had several."""

    features: list[list[float]] = field(default_factory=list)  # each distinct row once
    rows: list[int] = field(default_factory=list)
    fits: list[tuple[float, ...]] = field(default_factory=list)
    clues: list[list[tuple[str, str, float]]] = field(default_factory=list)  # rule, clue, value
    starts: list[int] = field(default_factory=list)  # a word's first row
    answers: list[int] = field(default_factory=list)  # its right row
    weights: list[float] = field(default_factory=list)


def fit_ranker(
    choices: Choices, prior: Ranker, *, stiffness: float, rule_stiffness: float, steps: int
) -> Ranker:
    """The weights are pulled toward the prior's, so that a few examples move them little."""
    features, rows, fits = (
        np.array(choices.features, np.float32),
        np.array(choices.rows),
        np.array(choices.fits),
    )
    starts, answers, weights = map(np.array, (choices.starts, choices.answers, choices.weights))
    word_of = np.repeat(np.arange(len(starts)), np.diff([*starts, len(rows)]))
    columns: dict[tuple[str, str], int] = {}
    cells = [
        (value, row, columns.setdefault((rule, clue), len(columns)))
        for row, clues in enumerate(choices.clues)
        for rule, clue, value in clues
    ]
    values, *places = zip(*cells, strict=True)
    clues = sparse.csr_array((values, places), (len(rows), len(columns)), float)
    known = [prior.rules.get(rule, {}).get(clue, 0) for rule, clue in columns]
    parts = [np.ravel(part) for part in (prior.hidden, prior.bias, prior.output, prior.direct)]
    parts += [np.array(prior.fit), np.array(known)]
    origin, edges = np.concatenate(parts), np.cumsum([len(part) for part in parts])[:-1]
    pull = np.where(np.arange(len(origin)) < edges[-1], stiffness, rule_stiffness)

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        hidden, bias, output, direct, fit, rules = np.split(point.astype(np.float32), edges)
        units = np.tanh(features @ hidden.reshape(prior.hidden.shape) + bias)
        scores = (units @ output + features @ direct)[rows] + fits @ fit + clues @ rules
        scores -= np.maximum.reduceat(scores, starts)[word_of]
        totals = np.add.reduceat(np.exp(scores), starts)
        slope = np.exp(scores) * (weights / totals)[word_of]
        slope[answers] -= weights
        by_row = np.bincount(rows, slope, len(features)).astype(np.float32)
        inner = by_row[:, None] * output * (1 - units**2)
        gradient = [(features.T @ inner).ravel(), inner.sum(0), by_row @ units, by_row @ features]
        moved = point - origin
        return (
            weights @ (np.log(totals) - scores[answers]) + pull @ moved**2 / 2,
            np.concatenate([*gradient, slope @ fits, slope @ clues]) + pull * moved,
        )

    best = minimize(loss, origin, jac=True, method="L-BFGS-B", options={"maxiter": steps}).x
    hidden, bias, output, direct, fit, learned = np.split(best, edges)
    rules = {rule: dict(weights) for rule, weights in prior.rules.items()}
    for (rule, clue), weight in zip(columns, learned.tolist(), strict=True):
        if abs(weight) >= _FAINTEST_RULE or clue in rules.get(rule, ()):
            rules.setdefault(rule, {})[clue] = round(weight, 2)
    return Ranker(hidden.reshape(prior.hidden.shape), bias, output, direct, fit.round(4).tolist(), rules)
