"""Labelled posts, as a model is trained on them."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, repr=False, eq=False)
class Examples:
    """It has no repr of its own, so that no traceback or log shows the texts."""

    texts: list[str]
    labels: np.ndarray  # (posts, tasks) of 1, 0 and UNKNOWN
    groups: np.ndarray | None = None  # posts that share a number stay on one side of any split
    readings: list[bytes] | None = None  # from Encoder.read
    spans: list[list[tuple[int, int]]] | None = None  # code-point ranges marked suicidal

    def __post_init__(self) -> None:
        columns = (self.labels, self.groups, self.readings, self.spans)
        if any(column is not None and len(column) != len(self.texts) for column in columns):
            raise ValueError("Examples need one entry for each text in every field.")


class TooFewExamples(ValueError):
    """There are too few posts of one class to learn from."""
