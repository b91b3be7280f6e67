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
    """Kernel rows are computed when first needed; those of the `likely` supports together, for speed."""
    signs = np.where(positive, -1.0, 1.0)  # LIBSVM's first class is the negative one
    low, high = np.minimum(signs * costs, 0), np.maximum(signs * costs, 0)
    coefficients, errors, steps = np.zeros(len(signs)), signs.copy(), np.zeros(1, int)
    rows = np.empty((max(2, min(len(signs), _CACHE_BYTES // 4 // len(signs))), len(signs)), np.float32)
    slots, filled, wanted = np.full(len(signs), -1), 0, likely[: len(rows)]
    while True:
        if filled + len(wanted) > len(rows):
            slots[:], filled = -1, 0
        fill_rows(wanted, rows[filled : filled + len(wanted)])
        slots[wanted] = np.arange(filled, filled + len(wanted))
        filled += len(wanted)
        missing = _descend(rows, slots, diagonal, signs, low, high, coefficients, errors, steps)
        if missing == _SOLVED:
            break
        wanted = np.array([missing])
    free = (low < coefficients) & (coefficients < high)
    bias = (
        errors[free].mean()
        if free.any()
        else (errors[coefficients < high].max() + errors[coefficients > low].min()) / 2
    )
    return Solution(-coefficients, -float(bias), errors - signs - bias)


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
    steps: np.ndarray,
) -> int:
    """Steps until the optimum, or until it needs a post's kernel row: then it returns that post."""
    while steps[0] < MOST_STEPS:
        i, top = -1, -np.inf
        for t in range(len(errors)):
            if errors[t] >= top and coefficients[t] < high[t] and (errors[t] > top or signs[t] <= signs[i]):
                i, top = t, errors[t]
        if slots[i] < 0:
            return i
        first = rows[slots[i]]
        j, best, widest = -1, 0.0, 0.0
        for t in range(len(errors)):
            gap = top - errors[t]
            if coefficients[t] > low[t] and gap > 0:
                widest = max(widest, gap)
                curvature = diagonal[i] + diagonal[t] - 2.0 * first[t]
                gain = gap * gap / (curvature if curvature > 0 else _LEAST_CURVATURE)
                if gain > best or (gain == best and signs[t] <= signs[j]):
                    j, best = t, gain
        if widest < TOLERANCE:
            break
        if slots[j] < 0:
            return j
        second = rows[slots[j]]
        curvature = diagonal[i] + diagonal[j] - 2.0 * first[j]
        up, down = high[i] - coefficients[i], coefficients[j] - low[j]
        step = min((top - errors[j]) / (curvature if curvature > 0 else _LEAST_CURVATURE), up, down)
        coefficients[i] = high[i] if step == up else coefficients[i] + step
        coefficients[j] = low[j] if step == down else coefficients[j] - step
        for t in range(len(errors)):
            errors[t] -= step * (np.float64(first[t]) - np.float64(second[t]))
        steps[0] += 1
    return _SOLVED
