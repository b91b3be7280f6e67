"""Posts as learners see them: a row for the whole post, then one for each of its sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from classifier.ngrams import Symbols
from classifier.ranges import numbers_in_ranges
from classifier.readings import unpack
from classifier.sentences import Span, sentence_spans

NGRAM_VIEWS = {
    "wording": ("W1", "W2", "LEM1", "LEM-near", "LCH4", "LCH5", "CON1", "CON2"),
    "concepts": ("MIX1", "MIX-near", "MIX3", "CON-near"),
}


@dataclass(frozen=True)
class Passages:
    views: dict[str, Any]  # for each learner a matrix with a row a passage
    spans: np.ndarray  # (passages, 2): where each is in its post
    edges: np.ndarray  # post i has the rows from edges[i] up to edges[i + 1]

    @classmethod
    def of(
        cls,
        texts: Sequence[str],
        language: str,
        readings: Sequence[bytes] | None = None,
        wording: Sequence[str] = NGRAM_VIEWS["wording"],
    ) -> Self:
        sentences: list[str] = []
        ranges: list[Span] = []  # of sentences
        spans: list[Span] = []
        edges = [0]
        for text in texts:
            own, first = sentence_spans(text), len(sentences)
            sentences += [text[start:end] for start, end in own]
            ranges.append((first, len(sentences)))
            spans.append((own[0][0], own[-1][1]))
            if len(own) > 1:
                ranges += [(number, number + 1) for number in range(first, len(sentences))]
                spans += own
            edges.append(len(spans))
        rows = np.array(ranges, np.int64).reshape(-1, 2)
        plan = {**NGRAM_VIEWS, "wording": wording}
        symbols = Symbols(sentences, language, chain(*plan.values()), respell=language == "nl")
        views: dict[str, Any] = {name: symbols.ngrams(groups, rows) for name, groups in plan.items()}
        if readings:
            views["meaning"] = _meanings(readings, rows, len(sentences))
        return cls(views, np.array(spans, np.int64).reshape(-1, 2), np.array(edges))

    @property
    def wholes(self) -> np.ndarray:
        """The row of each whole post."""
        return self.edges[:-1]

    @property
    def posts(self) -> np.ndarray:
        """The post of each row."""
        return np.repeat(np.arange(len(self.wholes)), np.diff(self.edges))

    def covering(self, marks: Sequence[Sequence[Span]]) -> np.ndarray:
        """Whether each row is a sentence that holds half of a range marked in its post, or is half in it."""
        covering = np.zeros(len(self.spans), bool)
        for post, ranges in enumerate(marks):
            rows = slice(self.edges[post] + 1, self.edges[post + 1])
            starts, ends = self.spans[rows].T
            for start, end in ranges:
                shared = np.minimum(ends, end) - np.maximum(starts, start)
                covering[rows] |= 2 * shared >= np.minimum(ends - starts, end - start)
        return covering

    def compact(self) -> Self:
        """With five bytes an n-gram instead of eight, for passages that are held long."""
        views = dict(self.views)
        for name in NGRAM_VIEWS:
            view = views[name]  # not `astype`, which would sort every row
            views[name] = csr_array((np.ones(view.nnz, bool), view.indices, view.indptr), view.shape)
        return replace(self, views=views)

    def take(self, posts: np.ndarray) -> Self:
        starts, ends = self.edges[:-1][posts], self.edges[1:][posts]
        rows = numbers_in_ranges(starts, ends)
        edges = np.concatenate([[0], np.cumsum(ends - starts)])
        return type(self)({name: view[rows] for name, view in self.views.items()}, self.spans[rows], edges)


def _meanings(readings: Sequence[bytes], rows: np.ndarray, sentences: int) -> np.ndarray:
    vectors = np.concatenate([unpack(reading) for reading in readings])
    if len(vectors) != sentences:
        raise ValueError("The readings are not of these texts.")
    meanings = vectors[rows[:, 0]]
    for row in np.flatnonzero(rows[:, 1] - rows[:, 0] > 1):
        meanings[row] = vectors[rows[row, 0] : rows[row, 1]].sum(axis=0)
    return meanings / np.linalg.norm(meanings, axis=1, keepdims=True)
