import numpy as np


def numbers_in_ranges(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Every number from each start up to its end."""
    sizes = ends - starts
    return np.arange(sizes.sum()) + np.repeat(ends - np.cumsum(sizes), sizes)
