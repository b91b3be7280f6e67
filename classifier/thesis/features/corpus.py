"""All that can be known of some posts without their labels, worked out once for every fold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

from classifier.sentences import Span
from classifier.thesis.features.keyed import Keyed
from classifier.thesis.features.ngrams import keyed_ngrams
from classifier.thesis.features.resources import Resources

Normalize = Callable[[Sequence[str]], Sequence[str]]


@dataclass(frozen=True, repr=False, eq=False)
class Corpus:
    language: str
    resources: Resources
    normalized: bool
    ngrams: Keyed

    @classmethod
    def of(
        cls,
        texts: Sequence[str],
        language: str,
        resources: Resources | None = None,
        spans: Sequence[Sequence[Span]] | None = None,
        normalize: Normalize | None = None,
    ) -> Self:
        wordings = normalize(texts) if normalize else texts
        return cls(
            language, resources or Resources(), bool(normalize), keyed_ngrams(texts, wordings, language)
        )

    def __len__(self) -> int:
        return self.ngrams.matrix.shape[0]
