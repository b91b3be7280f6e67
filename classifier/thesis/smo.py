"""Sequential minimal optimization with second-order working pairs (Fan, Chen and Lin 2005), as in LIBSVM.

It takes the steps that LIBSVM takes, since a sigmoid kernel has several optima and the path decides.
Posts with a cost of 0 are never picked, but their errors are kept, so their margins come for free.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numba import njit

TOLERANCE = 0.001
MOST_STEPS = 200_000
_LEAST_CURVATURE = 1e-12
_CACHE_BYTES = 2**29
_ROWS_AT_ONCE = 16
_SOLVED = -1


@dataclass(frozen=True)
class Solution:
    coefficients: np.ndarray  # of each post; 0 unless it is a support vector
    bias: float
    margins: np.ndarray


def solve(
    fill_rows: Callable[[np.ndarray, np.ndarray], None],
    diagonal: np.ndarray,
    positive: np.ndarray,
    costs: np.ndarray,
    likely: np.ndarray,
) -> Solution:
    """Kernel rows are computed in batches: first those of the `likely` supports, then as they are needed."""
    signs = np.where(positive, -1.0, 1.0)  # LIBSVM's first class is the negative one
    low, high = np.minimum(signs * costs, 0), np.maximum(signs * costs, 0)
    coefficients, errors, steps = np.zeros(len(signs)), signs.copy(), np.zeros(1, int)
    room = max(2 * _ROWS_AT_ONCE, min(len(signs), _CACHE_BYTES // 4 // len(signs)))
    rows, slots = np.empty((room, len(signs)), np.float32), np.full(len(signs), -1)
    filled, wanted = 0, likely[:room]
    while True:
        if filled + len(wanted) > room:
            slots[:], filled = -1, 0
        fill_rows(wanted, rows[filled : filled + len(wanted)])
        slots[wanted] = np.arange(filled, filled + len(wanted))
        filled += len(wanted)
        missing = _descend(rows, slots, diagonal, signs, low, high, coefficients, errors, steps)
        bias = _bias(errors, coefficients < high, coefficients > low)
        if missing == _SOLVED:
            return Solution(-coefficients, -bias, errors - signs - bias)
        # The posts that are furthest on the wrong side of their margin will be asked for next.
        urgency = np.where((slots < 0) & (costs > 0) & (signs == signs[missing]), signs * (errors - bias), -1)
        urgency[missing] = np.inf
        wanted = np.flatnonzero(urgency > -TOLERANCE)
        wanted = wanted[np.argsort(urgency[wanted], kind="stable")[-_ROWS_AT_ONCE:]]


def _bias(errors: np.ndarray, can_rise: np.ndarray, can_fall: np.ndarray) -> float:
    free = can_rise & can_fall
    return float(errors[free].mean() if free.any() else (errors[can_rise].max() + errors[can_fall].min()) / 2)


@njit(cache=True, nogil=True, error_model="numpy")
def _descend(
    rows: np.ndarray,
    slots: np.ndarray,
    diagonal: np.ndarray,
    signs: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
    coefficients: np.ndarray,
    errors: np.ndarray,
    steps: np.ndarray,  # one number, which it raises
) -> int:
    """Steps until the optimum, or until it needs a post's kernel row: then it returns that post."""
    scores = np.empty(len(errors))
    while steps[0] < MOST_STEPS:
        for t in range(len(errors)):
            error = errors[t]
            scores[t] = error if coefficients[t] < high[t] else -np.inf
        i = _best(scores, signs)
        if slots[i] < 0:
            return i
        first, top, own, violations = rows[slots[i]], errors[i], diagonal[i], 0
        for t in range(len(errors)):
            gap, curvature = top - errors[t], own + diagonal[t] - 2.0 * first[t]
            gap = gap if (coefficients[t] > low[t]) & (gap > 0) else 0.0
            violations += gap >= TOLERANCE
            scores[t] = gap * gap / (curvature if curvature > 0 else _LEAST_CURVATURE)
        if not violations:
            break
        j = _best(scores, signs)
        if slots[j] < 0:
            return j
        second, curvature = rows[slots[j]], own + diagonal[j] - 2.0 * first[j]
        up, down = high[i] - coefficients[i], coefficients[j] - low[j]
        step = min((top - errors[j]) / (curvature if curvature > 0 else _LEAST_CURVATURE), up, down)
        coefficients[i] = high[i] if step == up else coefficients[i] + step
        coefficients[j] = low[j] if step == down else coefficients[j] - step
        for t in range(len(errors)):
            errors[t] -= step * (np.float64(first[t]) - np.float64(second[t]))
        steps[0] += 1
    return _SOLVED


@njit(cache=True, nogil=True)
def _best(scores: np.ndarray, signs: np.ndarray) -> int:
    """Of equals the last, in LIBSVM's order: the first class before the second."""
    best, top = 0, scores[0]
    for t in range(len(scores)):
        if scores[t] >= top and (scores[t] > top or signs[t] <= signs[best]):
            best, top = t, scores[t]
    return best
